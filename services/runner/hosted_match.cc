#include "odeon/services/runner/hosted_match.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <variant>

#include "odeon/engine/prefetch.h"
#include "odeon/services/runner/engagement.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/rule_failure.h"

namespace odeon::hosting {
namespace {

// "seat 1 resigned", "seats 0, 2 ran out of time"
std::string Blame(std::span<const int> seats, std::string_view deed) {
  constexpr size_t kMostNamed = 8;
  if (seats.size() > kMostNamed) return fmt::format("{} seats {}", seats.size(), deed);
  return fmt::format("seat{} {} {}", seats.size() > 1 ? "s" : "", fmt::join(seats, ", "), deed);
}

}  // namespace

HostedMatch::HostedMatch(Desk& desk, Parts parts, Match match)
    : desk_(desk),
      fixture_(std::move(parts.fixture)),
      metrics_(parts.metrics),
      journal_(parts.journal),
      deal_(parts.deal),
      match_(std::move(match)),
      times_(fixture_->start.clock(), match_,
             std::chrono::milliseconds(desk.limits.abandon_millis)),
      house_(desk, log_.id, *fixture_, match_, times_) {
  log_.id = parts.id;
  if (deal_ != 0) desk_.deals.Add(deal_);
  if (fixture_->start.has_adjudication()) {
    adjudicator_ = std::make_unique<Adjudicator>(fixture_->start.adjudication());
  }
  if (fixture_->bots.empty()) return;
  bots_ = std::make_unique<BotSeats>(parts.id, fixture_, parts.bot_seed);
  for (int seat = 0; seat < fixture_->seats(); ++seat) {
    if (fixture_->HasBot(seat)) times_.SeatBot(seat);
  }
}

HostedMatch::~HostedMatch() {
  desk_.budget.Release(fixture_->account, {1, fixture_->Footprint() + extra_bytes_});
}

absl::Status HostedMatch::Reserve(int64_t metadata_bytes, bool must) {
  // A seat's newer values replace its older ones, and the footprint covers the first few.
  const int64_t most_held = int64_t{fixture_->seats()} * Limits::kMetadataKeys *
                            (desk_.limits.metadata_write_bytes + desk_.limits.name_bytes);
  int64_t wanted = std::min(metadata_bytes, most_held) / kKiB * kKiB;
  if (const std::shared_ptr<const World>& world = match_.state().shared_world()) {
    // A stored world is counted once, where it is kept.
    if (fixture_->start.world().empty()) wanted += world->bytes();
    for (const Match::Seat& seat : match_.seats()) {
      wanted += static_cast<int64_t>(seat.viewer.view().cells().size_bytes());
    }
  }
  if (must) {
    desk_.budget.Adopt(fixture_->account, {0, wanted - extra_bytes_});
  } else if (wanted > extra_bytes_) {
    absl::Status status = desk_.budget.Admit(fixture_->account, {0, wanted - extra_bytes_});
    if (!status.ok()) return status;
  }
  extra_bytes_ = must ? wanted : std::max(wanted, extra_bytes_);
  metadata_bytes_ = metadata_bytes;
  return absl::OkStatus();
}

void HostedMatch::Prefetch(size_t depth) const {
  constexpr size_t kMostSeats = 4;
  const auto fetch = [](auto items) { odeon::Prefetch(std::as_bytes(items)); };
  if (depth == 0) return fetch(std::span(this, 1));
  const auto seats = std::span(match_.seats()).first(std::min(match_.seats().size(), kMostSeats));
  if (depth == 1) {
    fetch(seats);
    fetch(match_.state().cells());
    house_.Prefetch();
    times_.Prefetch();
    __builtin_prefetch(log_.tail.data() + log_.tail.size());
    return;
  }
  for (const Match::Seat& seat : seats) fetch(seat.viewer.view().cells());
}

void HostedMatch::LogStep(log::v1::Entry& entry) {
  entry.set_digest(static_cast<uint32_t>(match_.digest()));
  journal_.Append(log_, entry);
  journal_.Stepped(log_, match_);
}

void HostedMatch::Start(const Seed& seed, const Seed& salt) {
  times_.Open(desk_.now, Micros(0));
  log::v1::Entry entry;
  *entry.mutable_start() = fixture_->start;
  entry.mutable_start()->set_seed(seed.data(), seed.size());
  entry.mutable_start()->set_salt(salt.data(), salt.size());
  house_.set_commitment(Commitment::Of(entry.start()));
  if (std::optional<std::string> failure = FailureOf([&] { match_.Start(desk_.news); })) {
    journal_.Append(log_, entry);
    Stop(*std::move(failure));
    return;
  }
  LogStep(entry);
  PlayOpening();
}

// Nobody is there yet to be told.
void HostedMatch::PlayOpening() {
  for (const log::v1::Answer& answer : fixture_->opening) {
    *desk_.entry.mutable_answer() = answer;
    desk_.entry.clear_digest();
    match_.Answer(answer, desk_.news) ? LogStep(desk_.entry) : journal_.Append(log_, desk_.entry);
  }
}

void HostedMatch::Inherit(const Commitment& commitment, const BuiltLog& shared) {
  house_.set_commitment(commitment);
  journal_.Inherit(log_, shared);
  times_.Open(desk_.now, Micros(0));
  Reserve(0, /*must=*/true).IgnoreError();
}

void HostedMatch::Resume(const Commitment& commitment, uint64_t tail_offset, std::string tail,
                         const std::optional<Adjudicator>& adjudicator) {
  house_.set_commitment(commitment);
  if (adjudicator) *adjudicator_ = *adjudicator;
  log_.tail_offset = tail_offset;
  log_.tail = std::move(tail);
  journal_.Adopt(log_);
  times_.Open(desk_.now, std::chrono::milliseconds(desk_.limits.rejoin_millis));
  int64_t metadata_bytes = 0;
  for (const Match::Seat& seat : match_.seats()) metadata_bytes += seat.metadata_bytes;
  Reserve(metadata_bytes, /*must=*/true).IgnoreError();
}

void HostedMatch::Seat(Session& session, int seat, const v1::Take& take) {
  inputs_.Forget(seat);
  house_.Seat(session, seat, take, *this);
  if (match_.game().rules().open_seats && !match_.ended() && !match_.WillBeIn(seat)) {
    ChangeRoster(seat, /*joins=*/true);
  }
}

void HostedMatch::ChangeRoster(int seat, bool joins) {
  ShowNotes();
  log::v1::Entry entry;
  entry.mutable_roster_change()->set_seat(seat);
  entry.mutable_roster_change()->set_joins(joins);
  if (match_.ChangeRoster(entry.roster_change(), desk_.news)) {
    LogStep(entry);
    house_.TellStep();
  } else {
    journal_.Append(log_, entry);
  }
}

void HostedMatch::Act(Session& session, int seat, const v1::Command& command, Moment arrival) {
  if (times_.real_time()) return Hold(session, seat, command);
  const auto verdict = Judge(match_, seat, command.act());
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) {
    desk_.Refuse(session, command, *refusal);
    return;
  }
  const Match::Seat& own = match_.seats()[seat];
  const auto* fresh = std::get_if<FreshAnswer>(&verdict);
  if (fresh == nullptr) {
    house_.TellAccepted(seat, own.answered);
    return;
  }
  if (times_.IsLate(seat, arrival.match_time)) {
    desk_.Refuse(
        session, command,
        {v1::VERDICT_STALE, fmt::format("the time for decision {} has run out", own.decision)});
    return;
  }

  ShowNotes();
  const Micros charged = times_.Spent(seat, arrival.match_time);
  house_.TellAccepted(seat, {own.decision, fresh->move, static_cast<uint64_t>(charged.count())});
  if (Answer(seat, fresh->move, charged, /*late=*/false))
    desk_.batch.CountStep(metrics_, arrival.steady);
}

bool HostedMatch::Answer(int seat, std::optional<Move> move, Micros charged, bool late) {
  log::v1::Answer& answer = *desk_.entry.mutable_answer();
  answer.Clear();
  answer.set_seat(seat);
  if (move) answer.set_move(move->index);
  answer.set_charged_micros(charged.count());
  answer.set_late(late);
  if (adjudicator_) adjudicator_->Hear(answer);

  bool stepped = false;
  if (std::optional<std::string> failure =
          FailureOf([&] { stepped = match_.Answer(answer, desk_.news); })) {
    Stop(*std::move(failure), &answer);
  } else if (stepped) {
    LogStep(desk_.entry);
    if (adjudicator_ && !match_.ended()) Adjudicate();
    house_.TellStep();
  } else {
    desk_.entry.clear_digest();
    journal_.Append(log_, desk_.entry);
  }
  return stepped;
}

void HostedMatch::Adjudicate() {
  std::optional<log::v1::Ruling> ruling = adjudicator_->Ruling();
  if (!ruling) return;
  log::v1::Entry entry;
  *entry.mutable_ruling() = *std::move(ruling);
  journal_.Append(log_, entry);
  match_.Adjudicate(entry.ruling());
  // The seats are shown the last move, and not asked for another.
  for (News::ForSeat& seat : desk_.news.seats) {
    if (seat.prompting == News::Prompting::kOpened) seat.prompting = News::Prompting::kUnchanged;
  }
}

void HostedMatch::Resign(int seat) {
  house_.TellAccepted(seat, {});
  if (!match_.game().rules().open_seats) return Forfeit({&seat, 1}, Blame({&seat, 1}, "resigned"));
  if (!match_.WillBeIn(seat)) return;
  if (inputs_.Holds(seat)) Supersede(seat, inputs_.LatestOf(seat), "the seat has left");
  inputs_.Forget(seat);
  if (match_.seats()[seat].prompted) house_.TellLapse(seat);
  ChangeRoster(seat, /*joins=*/false);
}

void HostedMatch::Forfeit(std::span<const int> seats, std::string reason) {
  log::v1::Entry entry;
  entry.mutable_forfeit()->mutable_seats()->Add(seats.begin(), seats.end());
  entry.mutable_forfeit()->set_reason(std::move(reason));
  for (const int seat : seats) {
    // Only the log tells of one that was there before a restart.
    const Match::Seat& own = match_.seats()[seat];
    const bool came =
        times_.HasArrived(seat) || own.answered.decision != 0 || own.metadata_bytes > 0;
    if (!came) entry.mutable_forfeit()->add_absent(seat);
  }
  journal_.Append(log_, entry);
  match_.Forfeit(entry.forfeit());
}

void HostedMatch::Expire(Instant at) {
  const auto [absent, late, tick, abandoned] = times_.Check(at);
  if (abandoned) return Stop("the match was abandoned");
  if (tick) Tick();
  if (match_.ended() || (absent.empty() && late.empty())) return;
  metrics_.CountTimeouts(absent.size() + late.size());
  if (fixture_->start.clock().plays_default() || match_.game().rules().open_seats) {
    for (const int seat : absent) times_.StartAbsent(seat, desk_.batch.dispatch);
    PlayDefaults(late);
    return;
  }
  std::vector<int> losers;
  std::ranges::set_union(absent, late, std::back_inserter(losers));
  std::string reason = absent.empty() ? "" : Blame(absent, "did not come");
  if (!late.empty()) reason += (reason.empty() ? "" : "; ") + Blame(late, "ran out of time");
  Forfeit(losers, std::move(reason));
}

void HostedMatch::PlayDefaults(const std::vector<int>& late) {
  std::vector<std::optional<Move>> moves(late.size());
  std::vector<int> helpless;
  for (size_t i = 0; i < late.size(); ++i) {
    if (match_.game().schema().step_rule == StepRule::kFirstAnswer) break;
    if (const std::optional<Move> move = match_.game().DefaultMove(match_.state(), late[i])) {
      moves[i] = match_.seats()[late[i]].viewer.OwnMove(*move);
    } else {
      helpless.push_back(late[i]);
    }
  }
  if (!helpless.empty()) {
    Forfeit(helpless, Blame(helpless, "ran out of time"));
    return;
  }
  ShowNotes();
  // Only the last of these can complete the step.
  for (size_t i = 0; i < late.size() && !match_.ended(); ++i) {
    if (!times_.real_time()) house_.TellLapse(late[i]);
    Answer(late[i], moves[i], times_.Allowance(late[i]).value_or(Micros(0)), /*late=*/true);
  }
}

void HostedMatch::Ask(Session& session, int seat, const v1::Command& command) {
  const auto verdict = Judge(match_, seat, command.ask());
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) {
    desk_.Refuse(session, command, *refusal);
  } else {
    house_.TellOptions(seat, std::get<Question>(verdict));
  }
}

void HostedMatch::Annotate(Session& session, int seat, const v1::Command& command) {
  log::v1::Note note;
  note.set_seat(seat);
  note.set_key(command.annotate().key());
  note.set_value(command.annotate().value());
  note.set_public_(command.annotate().public_());
  if (const std::optional<Refusal> refusal = Note(note)) desk_.Refuse(session, command, *refusal);
}

std::optional<Refusal> HostedMatch::Note(const log::v1::Note& note) {
  if (std::optional<Refusal> refusal = Judge(match_, note, desk_.limits)) return refusal;
  if (const absl::Status room = Reserve(metadata_bytes_ + Match::CostOf(note), /*must=*/false);
      !room.ok()) {
    return Refusal{v1::VERDICT_OVER_LIMIT, std::string(room.message())};
  }
  match_.Annotate(note);
  if (adjudicator_) adjudicator_->Hear(note);
  log::v1::Entry entry;
  *entry.mutable_note() = note;
  journal_.Append(log_, entry);
  return std::nullopt;
}

void HostedMatch::ShowNotes() {
  if (!match_.has_unshown_notes()) return;
  match_.ShowNotes(desk_.news);
  house_.TellNotes();
}

void HostedMatch::EnterWorld(std::shared_ptr<const World> world) {
  load_.reset();
  ShowNotes();
  log::v1::Entry entry;
  entry.set_world(world->digest().data(), world->digest().size());
  match_.EnterWorld(std::move(world), desk_.news);
  LogStep(entry);
  Reserve(metadata_bytes_, /*must=*/true).IgnoreError();
  house_.TellStep();
  if (const std::optional<log::v1::RosterChange> change = match_.StalledChange()) {
    ChangeRoster(static_cast<int>(change->seat()), change->joins());
  }
}

void HostedMatch::Stop(std::string reason, const log::v1::Answer* cause) {
  log::v1::Entry entry;
  entry.mutable_stop()->set_reason(reason);
  if (cause != nullptr) *entry.mutable_stop()->mutable_cause() = *cause;
  journal_.Append(log_, entry);
  match_.Stop(std::move(reason));
}

void HostedMatch::Finish() {
  v1::Match summary;
  fixture_->Describe(summary);
  match_.WriteResult(*summary.mutable_result());
  if (deal_ != 0) {
    desk_.batch.beforehand.emplace_back(
        [&deals = desk_.deals, deal = deal_] { deals.Remove(deal); });
  }
  EndedMatch ended = EndedMatchOf(log_.id, summary, deal_);
  if (fixture_->start.has_engagement()) {
    ReportToTournament(fixture_->start.engagement(), summary.result(), desk_.tidings, ended,
                       desk_.batch);
  }
  journal_.End(log_, std::move(ended));
  metrics_.CountEnd(summary.result().end());
  house_.TellEnd(summary.result());
}

}  // namespace odeon::hosting
