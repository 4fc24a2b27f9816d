#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "odeon/services/runner/caller.h"
#include "odeon/services/tournaments/chronicle.h"
#include "odeon/services/tournaments/grounds.h"

namespace odeon::tournaments {

// The rules of entering, leaving, starting and stopping. It turns requests and events into acts,
// and adds none for what it refuses. It borrows both arguments.
class Arbiter {
 public:
  Arbiter(Chronicle& chronicle, const Grounds& grounds);

  absl::Status Enter(const hosting::Caller& caller, const v1::EnterTournamentRequest& request);
  absl::Status Change(const hosting::Caller& caller, const v1::ChangeEntrantRequest& request);
  absl::Status Control(v1::Control control);

  // Checks in those who are connected, and starts the tournament if it need wait no longer.
  void CallRoll(bool time_is_up);
  // Withdraws those who have missed too many games, with these that were just settled.
  void CountAbsences(std::span<const uint32_t> games);
  // The live games of hosted entrants are played again.
  void RecallHostedGames();
  // With the walkovers that it calls for.
  void AddDraw(log::v1::Draw draw);
  // Games from `first_void` on do not count, nor do those that are not settled.
  void Finish(const std::string& remark, uint32_t first_void, bool stopped);

 private:
  absl::StatusOr<int> Find(const hosting::Caller& caller, const std::string& name) const;
  absl::Status BringBack(int entrant);
  absl::Status PlayAgain(int entrant);
  void Start();
  void Dismiss(int entrant, v1::EntrantStatus status);
  void SetStatus(int entrant, v1::EntrantStatus status);
  void Redo(std::span<const uint32_t> games);
  void ConcedeFrom(uint32_t first_game);
  // Gives those who have now missed too many.
  std::vector<int> NoteAbsences(uint32_t game);
  std::vector<uint32_t> SeatsOfThoseWhoLeft(uint32_t game) const;

  Chronicle& chronicle_;
  const Ledger& ledger_;
  const Grounds& grounds_;
  std::vector<uint32_t> absences_;  // By entrant, in a row.
};

}  // namespace odeon::tournaments
