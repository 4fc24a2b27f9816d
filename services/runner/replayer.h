#pragma once

#include <absl/status/status.h>

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/adjudication.h"
#include "odeon/services/runner/fixture.h"
#include "odeon/services/runner/game_cache.h"
#include "odeon/services/runner/match.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {

// Where an ended match's log is read from, as Store has it.
struct LogSource {
  using Visitor = std::function<bool(std::string_view part)>;

  std::function<absl::Status(uint64_t from, const Visitor&)> read;
  std::function<absl::StatusOr<std::optional<Snapshot>>(uint32_t step)> snapshot_before;
};

// It borrows the store.
LogSource LogOf(Store& store, const MatchId& id);

// Rebuilds a match from its log, which it does not trust: each input must be valid, and each digest
// must agree. Errors are DataLoss and name the step, or NotFound where the game is unknown.
class Replayer {
 public:
  // Called after each entry, with whether it started the game or completed a step. Returning false
  // ends the reading.
  using Visitor = std::function<bool(const log::v1::Entry& entry, bool stepped)>;

  explicit Replayer(GameCache& games) : games_(games) {}

  // Takes the log's next part, which holds whole entries.
  absl::Status Read(std::string_view part, const Visitor& visit = nullptr);
  // Takes a whole log. With `from_step` it may leave out any entries after the start and before
  // that step's, and plays none of those.
  absl::Status ReadAll(const LogSource& source, const Visitor& visit = nullptr,
                       uint32_t from_step = 0);

  // Seats see the notes that were read last only at the next step, or from this call on.
  void ShowNotes();

  // Null until the first entry has been read.
  const std::shared_ptr<const Fixture>& fixture() const { return fixture_; }
  const log::v1::Start& start() const { return start_; }
  uint64_t deal() const { return deal_; }
  Match* match() { return match_.get(); }
  // Nothing if the match has no adjudication, or if entries were left out.
  const std::optional<Adjudicator>& adjudicator() const { return adjudicator_; }

 private:
  // Returns the offset to go on from.
  uint64_t Leap(const LogSource& source, uint32_t step);
  absl::Status Apply(const log::v1::Entry& entry);
  absl::Status Start(const log::v1::Entry& entry);
  absl::Status Answer(const log::v1::Answer& answer);
  absl::Status ChangeRoster(const log::v1::RosterChange& change);
  absl::Status EnterWorld(std::string_view digest);
  absl::Status Annotate(const log::v1::Note& note);
  absl::Status Forfeit(const log::v1::Forfeit& forfeit);
  absl::Status Adjudicate(const log::v1::Ruling& ruling);
  absl::Status CheckDigest(const log::v1::Entry& entry) const;

  GameCache& games_;
  std::shared_ptr<const Fixture> fixture_;
  std::unique_ptr<Match> match_;
  std::optional<Adjudicator> adjudicator_;
  log::v1::Start start_;
  uint64_t deal_ = 0;
  News news_;
  bool started_ = false;
  bool past_opening_ = false;
  bool stepped_ = false;  // By the latest entry.
};

}  // namespace odeon::hosting
