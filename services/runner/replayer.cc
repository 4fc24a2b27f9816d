#include "odeon/services/runner/replayer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "odeon/services/runner/log_packing.h"
#include "odeon/services/runner/rule_failure.h"
#include "odeon/services/runner/verdicts.h"

namespace odeon::hosting {
namespace {

constexpr int64_t kMostReasonBytes = 4 * Limits::kMostNameBytes;

// What any server may have allowed.
constexpr Limits kLoosest{.name_bytes = Limits::kMostNameBytes,
                          .metadata_write_bytes = Limits::kMostMetadataWriteBytes,
                          .metadata_seat_bytes = INT64_MAX};

Seed SeedOf(const log::v1::Start& start) {
  Seed seed;
  std::ranges::copy(start.seed(), seed.begin());
  return seed;
}

}  // namespace

LogSource LogOf(Store& store, const MatchId& id) {
  return {[&store, id](uint64_t from, const LogSource::Visitor& visit) {
            return store.ReadLog(id, from, visit);
          },
          [&store, id](uint32_t step) { return store.SnapshotBefore(id, step); }};
}

absl::Status Replayer::ReadAll(const LogSource& source, const Visitor& visit, uint32_t from_step) {
  const uint64_t from = from_step > 0 ? Leap(source, from_step) : 0;
  absl::Status played;
  bool goes_on = true;
  absl::Status read = source.read(from, [&](std::string_view part) {
    played = Read(part, [&](const log::v1::Entry& entry, bool stepped) {
      return goes_on = !visit || visit(entry, stepped);
    });
    return played.ok() && goes_on;
  });
  if (!read.ok()) return read;
  if (played.ok() && match_ == nullptr) return absl::DataLossError("the log is empty");
  return played;
}

// A snapshot only saves time, so whatever is wrong with one, the log itself is played.
uint64_t Replayer::Leap(const LogSource& source, uint32_t step) {
  const std::optional<Snapshot> snapshot = source.snapshot_before(step).value_or(std::nullopt);
  if (!snapshot) return 0;
  bool restored = false;
  if (ReadAll(source, [](const log::v1::Entry&, bool) { return false; }).ok()) {
    match_ = std::make_unique<Match>(match_->game(), SeedOf(start_));
    FailureOf(
        [&] { restored = match_->Restore(snapshot->bytes) && match_->steps() == snapshot->step; });
  }
  adjudicator_.reset();
  if (restored) return snapshot->offset;
  match_.reset();
  started_ = false;
  return 0;
}

absl::Status Replayer::Read(std::string_view part, const Visitor& visit) {
  const auto next_step = [&] { return started_ ? match_->steps() + 1 : 0; };
  log::v1::Log log;
  if (!log.ParseFromArray(part.data(), static_cast<int>(part.size()))) {
    return absl::DataLossError(fmt::format("step {}: the log cannot be read", next_step()));
  }
  absl::Status status;
  ForEachEntry(log, [&](const log::v1::Entry& entry) {
    const uint32_t step = started_ && entry.has_world() ? match_->steps() : next_step();
    bool goes_on = true;
    const std::optional<std::string> failure = FailureOf([&] {
      stepped_ = false;
      status = Apply(entry);
      if (status.ok()) status = CheckDigest(entry);
      if (status.ok() && visit) goes_on = visit(entry, stepped_);
    });
    if (failure) status = absl::DataLossError(*failure);
    if (!status.ok() && !absl::IsNotFound(status)) {
      status = absl::DataLossError(fmt::format("step {}: {}", step, std::string(status.message())));
    }
    return status.ok() && goes_on;
  });
  return status;
}

absl::Status Replayer::Apply(const log::v1::Entry& entry) {
  if (match_ == nullptr) return Start(entry);
  if (std::max({std::ssize(entry.stop().reason()), std::ssize(entry.forfeit().reason()),
                std::ssize(entry.ruling().reason())}) > kMostReasonBytes) {
    return absl::DataLossError("a reason is too long");
  }
  // The rules can fail while the last step is being shown.
  if (entry.has_stop()) {
    match_->Stop(entry.stop().reason());
    return absl::OkStatus();
  }
  if (!started_ || match_->ended()) return absl::DataLossError("the log goes on after the end");
  past_opening_ = past_opening_ || !entry.answer().opening();
  if (entry.has_note()) return Annotate(entry.note());
  if (entry.has_answer()) return Answer(entry.answer());
  if (entry.has_handover()) {
    match_->HandOver();
    if (adjudicator_) adjudicator_.emplace(start_.adjudication());
    return absl::OkStatus();
  }
  if (entry.has_forfeit()) return Forfeit(entry.forfeit());
  if (entry.has_ruling()) return Adjudicate(entry.ruling());
  if (entry.has_roster_change()) return ChangeRoster(entry.roster_change());
  if (entry.has_world()) return EnterWorld(entry.world());
  return absl::DataLossError("the log holds an input of an unknown kind");
}

absl::Status Replayer::Start(const log::v1::Entry& entry) {
  if (entry.start().seed().size() != sizeof(Seed) || entry.start().salt().size() != sizeof(Seed)) {
    return absl::DataLossError("the log has no start");
  }
  start_ = entry.start();
  const Seed seed = SeedOf(start_);
  absl::StatusOr<std::shared_ptr<const Fixture>> fixture = FixtureOf(entry.start(), games_);
  if (!fixture.ok()) return fixture.status();
  fixture_ = *std::move(fixture);
  deal_ = fixture_->DealOf(seed);
  match_ = std::make_unique<Match>(*fixture_->game->rules, seed);
  if (start_.has_adjudication()) adjudicator_.emplace(start_.adjudication());
  // Without a digest, the rules failed as they started.
  if (entry.has_digest()) match_->Start(news_);
  started_ = stepped_ = entry.has_digest();
  return absl::OkStatus();
}

absl::Status Replayer::Answer(const log::v1::Answer& answer) {
  if (answer.seat() >= match_->seats().size() || !match_->seats()[answer.seat()].prompted) {
    return absl::DataLossError(fmt::format("seat {} answers out of turn", answer.seat()));
  }
  const auto move = answer.has_move() ? std::optional(Move{answer.move()}) : std::nullopt;
  const bool legal = match_->Allows(static_cast<int>(answer.seat()), move);
  if (!legal) return absl::DataLossError(fmt::format("seat {}'s move is illegal", answer.seat()));
  if (answer.opening() &&
      (past_opening_ || !answer.has_move() || answer.late() || answer.charged_micros() != 0)) {
    return absl::DataLossError(fmt::format("seat {}'s answer is no opening's", answer.seat()));
  }
  if (adjudicator_) adjudicator_->Hear(answer);
  ShowNotes();
  stepped_ = match_->Answer(answer, news_);
  return absl::OkStatus();
}

absl::Status Replayer::ChangeRoster(const log::v1::RosterChange& change) {
  if (!match_->game().rules().open_seats || change.seat() >= match_->seats().size()) {
    return absl::DataLossError("a seat comes or goes that cannot");
  }
  ShowNotes();
  stepped_ = match_->ChangeRoster(change, news_);
  return absl::OkStatus();
}

absl::Status Replayer::EnterWorld(std::string_view digest) {
  const std::optional<WorldRequest> request = match_->AwaitedWorld();
  if (!request) return absl::DataLossError("a world arrives that the rules did not ask for");
  std::shared_ptr<const World> world = match_->MakeWorld(*request);
  if (std::string(world->digest().begin(), world->digest().end()) != digest) {
    return absl::DataLossError("the world differs from the one that was played in");
  }
  ShowNotes();
  match_->EnterWorld(std::move(world), news_);
  stepped_ = true;
  return absl::OkStatus();
}

absl::Status Replayer::Annotate(const log::v1::Note& note) {
  if (note.seat() >= match_->seats().size()) return absl::DataLossError("a note has no seat");
  if (const std::optional<Refusal> refusal = Judge(*match_, note, kLoosest)) {
    return absl::DataLossError(refusal->message);
  }
  match_->Annotate(note);
  if (adjudicator_) adjudicator_->Hear(note);
  return absl::OkStatus();
}

void Replayer::ShowNotes() {
  if (match_->has_unshown_notes()) match_->ShowNotes(news_);
}

absl::Status Replayer::Forfeit(const log::v1::Forfeit& forfeit) {
  const auto& seats = forfeit.seats();
  if (seats.empty() || std::ranges::adjacent_find(seats, std::greater_equal()) != seats.end() ||
      std::ranges::max(forfeit.seats()) >= match_->seats().size()) {
    return absl::DataLossError("a forfeit has no seat");
  }
  // This finds one that is out of order or repeated too.
  if (!std::ranges::includes(seats, forfeit.absent())) {
    return absl::DataLossError("a seat is absent and does not forfeit");
  }
  match_->Forfeit(forfeit);
  return absl::OkStatus();
}

absl::Status Replayer::Adjudicate(const log::v1::Ruling& ruling) {
  if (!start_.has_adjudication()) return absl::DataLossError("the match has no adjudication");
  if (ruling.winner() >= match_->seats().size()) return absl::DataLossError("a ruling has no seat");
  if (adjudicator_) {
    const std::optional<log::v1::Ruling> due = adjudicator_->Ruling();
    if (!due || due->has_winner() != ruling.has_winner() || due->winner() != ruling.winner()) {
      return absl::DataLossError("the ruling does not follow from the scores");
    }
  }
  match_->Adjudicate(ruling);
  return absl::OkStatus();
}

absl::Status Replayer::CheckDigest(const log::v1::Entry& entry) const {
  if (stepped_ != entry.has_digest()) {
    return absl::DataLossError("the step ends with another input than it did");
  }
  const auto digest = static_cast<uint32_t>(match_->digest());
  if (!stepped_ || digest == entry.digest()) return absl::OkStatus();
  return absl::DataLossError(
      fmt::format("the digest ends in {:08x}, and the log has {:08x}", digest, entry.digest()));
}

}  // namespace odeon::hosting
