#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <string>
#include <vector>

#include "odeon/storage/match_id.h"

namespace odeon {

// How a tournament stood when it finished, which saves reading all its games.
struct TournamentArchive {
  std::string outline;
  std::string standings;
};

struct TournamentRecord {
  int64_t id = 0;    // Never 0, and never used again.
  std::string name;  // Empty once its erasing has begun.
  bool finished = false;
  std::string outline;  // Of its archive.

  friend bool operator==(const TournamentRecord&, const TournamentRecord&) = default;
};

struct TournamentResult {
  MatchId match;
  std::string bytes;

  friend bool operator==(const TournamentResult&, const TournamentResult&) = default;
};

// The part of a Store that holds tournaments, which it does not understand. Each is a sequence of
// acts, and the results that Store::Commit adds with the ends of its matches. A result outlasts the
// deletion of its match. Each write is a commit of its own.
class TournamentStore {
 public:
  virtual ~TournamentStore() = default;

  // Gives its id. The acts have the sequence 0. AlreadyExists if the name is taken.
  virtual absl::StatusOr<int64_t> AddTournament(const std::string& name,
                                                const std::string& first_acts) = 0;
  // With an archive the tournament is finished, and without one it is not.
  virtual absl::Status AddActs(int64_t id, int64_t sequence, const std::string& acts,
                               const TournamentArchive* archive) = 0;
  // Frees its name, and erases a part of it. False once nothing is left.
  virtual absl::StatusOr<bool> EraseTournament(int64_t id) = 0;

  // The first `limit` from the name `first` on, in the order of their bytes.
  virtual absl::StatusOr<std::vector<TournamentRecord>> ListTournaments(const std::string& first,
                                                                        int limit) = 0;
  // By id, with those whose erasing has begun.
  virtual absl::StatusOr<std::vector<TournamentRecord>> UnfinishedTournaments() = 0;
  // Empty unless it is finished.
  virtual absl::StatusOr<std::string> ArchivedStandings(int64_t id) = 0;

  // At most `limit`, from the sequence `first` on.
  virtual absl::StatusOr<std::vector<std::string>> Acts(int64_t id, int64_t first, int limit) = 0;
  // The first `limit`, by their matches' ids.
  virtual absl::StatusOr<std::vector<TournamentResult>> Results(int64_t id, const MatchId& after,
                                                                int limit) = 0;
};

}  // namespace odeon
