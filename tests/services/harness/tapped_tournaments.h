#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "odeon/storage/tournament_store.h"

namespace odeon::harness {

// A real store of tournaments, whose acts are written through a function of the test's.
class TappedTournaments final : public TournamentStore {
 public:
  using Writer = std::function<absl::Status(const std::function<absl::Status()>& write)>;

  TappedTournaments(TournamentStore& real, Writer writer)
      : real_(real), writer_(std::move(writer)) {}

  absl::Status AddActs(int64_t id, int64_t sequence, const std::string& acts,
                       const TournamentArchive* archive) override {
    return writer_([&] { return real_.AddActs(id, sequence, acts, archive); });
  }

  absl::StatusOr<int64_t> AddTournament(const std::string& name, const std::string& acts) override {
    return real_.AddTournament(name, acts);
  }
  absl::StatusOr<bool> EraseTournament(int64_t id) override { return real_.EraseTournament(id); }
  absl::StatusOr<std::vector<TournamentRecord>> ListTournaments(const std::string& first,
                                                                int limit) override {
    return real_.ListTournaments(first, limit);
  }
  absl::StatusOr<std::vector<TournamentRecord>> UnfinishedTournaments() override {
    return real_.UnfinishedTournaments();
  }
  absl::StatusOr<std::string> ArchivedStandings(int64_t id) override {
    return real_.ArchivedStandings(id);
  }
  absl::StatusOr<std::vector<std::string>> Acts(int64_t id, int64_t first, int limit) override {
    return real_.Acts(id, first, limit);
  }
  absl::StatusOr<std::vector<TournamentResult>> Results(int64_t id, const MatchId& after,
                                                        int limit) override {
    return real_.Results(id, after, limit);
  }

 private:
  TournamentStore& real_;
  Writer writer_;
};

}  // namespace odeon::harness
