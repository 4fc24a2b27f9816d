#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "odeon/services/tournaments/ledger.h"
#include "odeon/storage/tournament_store.h"

namespace odeon::tournaments {

// A ledger and its place in the store, which it borrows. An act takes effect in the ledger at once,
// and nobody outside may learn of it before Save() has stored it.
class Chronicle {
 public:
  // Gives the tournament's id.
  static absl::StatusOr<int64_t> Begin(TournamentStore& store, const log::v1::Founding& founding);
  static absl::StatusOr<log::v1::Founding> FoundingOf(TournamentStore& store, int64_t id);
  // With all its acts and results, and no news.
  static absl::StatusOr<std::unique_ptr<Chronicle>> Read(TournamentStore& store, int64_t id);

  int64_t id() const { return id_; }
  Ledger& ledger() { return ledger_; }

  // The act must fit the ledger.
  void Add(log::v1::Act act);
  bool saved() const { return unsaved_.acts().empty(); }
  // In one commit, with an archive if the tournament has finished. It may be tried again.
  absl::Status Save(const std::function<TournamentArchive()>& archive);

 private:
  Chronicle(TournamentStore& store, int64_t id, log::v1::Founding founding);

  absl::Status ReadActs();
  absl::Status ReadResults();

  TournamentStore& store_;
  const int64_t id_;
  Ledger ledger_;
  int64_t sequence_ = 1;  // Of the next commit.
  log::v1::Acts unsaved_;
};

}  // namespace odeon::tournaments
