#include "odeon/services/runner/hosted_match.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/rule_failure.h"

namespace odeon::hosting {

HostedMatch::HostedMatch(Desk& desk, Parts parts, Match match)
    : desk_(desk),
      fixture_(std::move(parts.fixture)),
      metrics_(parts.metrics),
      journal_(parts.journal),
      match_(std::move(match)),
      house_(desk, log_.id, *fixture_, match_) {
  log_.id = parts.id;
}

void HostedMatch::LogStep(log::v1::Entry& entry) {
  entry.set_digest(static_cast<uint32_t>(match_.digest()));
  journal_.Append(log_, entry);
}

void HostedMatch::Start(const Seed& seed) {
  log::v1::Entry entry;
  *entry.mutable_start() = fixture_->start;
  entry.mutable_start()->set_seed(seed.data(), seed.size());
  if (std::optional<std::string> failure = FailureOf([&] { match_.Start(desk_.news); })) {
    journal_.Append(log_, entry);
    Stop(*std::move(failure));
    return;
  }
  LogStep(entry);
}

void HostedMatch::Resume(uint64_t tail_offset, std::string tail) {
  log_.tail_offset = tail_offset;
  log_.tail = std::move(tail);
  journal_.Adopt(log_);
}

void HostedMatch::Act(Session& session, int seat, const v1::Command& command, Instant arrival) {
  const auto verdict = Judge(match_, seat, command.act());
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) {
    desk_.Refuse(session, command, *refusal);
    return;
  }
  const Match::Seat& own = match_.seats()[seat];
  const auto* fresh = std::get_if<FreshAnswer>(&verdict);
  if (fresh == nullptr) {
    house_.Tell(seat, desk_.writer.Accepted(own.answered));
    return;
  }

  ShowNotes();
  log::v1::Answer& answer = *desk_.entry.mutable_answer();
  answer.Clear();
  answer.set_seat(seat);
  if (fresh->move) answer.set_move(fresh->move->index);
  answer.set_charged_micros((arrival - std::min(arrival, house_.DispatchOf(seat))).count());
  house_.Tell(seat, desk_.writer.Accepted({own.decision, fresh->move, answer.charged_micros()}));

  bool stepped = false;
  if (std::optional<std::string> failure =
          FailureOf([&] { stepped = match_.Answer(answer, desk_.news); })) {
    Stop(*std::move(failure), &answer);
  } else if (stepped) {
    LogStep(desk_.entry);
    desk_.batch.CountStep(metrics_, arrival);
    house_.TellStep();
  } else {
    desk_.entry.clear_digest();
    journal_.Append(log_, desk_.entry);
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
  log::v1::Entry entry;
  log::v1::Note& note = *entry.mutable_note();
  note.set_seat(seat);
  note.set_key(command.annotate().key());
  note.set_value(command.annotate().value());
  note.set_public_(command.annotate().public_());
  if (const std::optional<Refusal> refusal = Judge(match_, note, desk_.limits)) {
    desk_.Refuse(session, command, *refusal);
    return;
  }
  match_.Annotate(note);
  journal_.Append(log_, entry);
}

void HostedMatch::ShowNotes() {
  if (!match_.has_unshown_notes()) return;
  match_.ShowNotes(desk_.news);
  house_.TellNotes();
}

std::optional<WorldRequest> HostedMatch::TakeWorldRequest() {
  const std::optional<WorldRequest> request = match_.AwaitedWorld();
  return request && !std::exchange(world_requested_, true) ? request : std::nullopt;
}

void HostedMatch::EnterWorld(std::shared_ptr<const World> world) {
  world_requested_ = false;
  ShowNotes();
  log::v1::Entry entry;
  entry.set_world(world->digest().data(), world->digest().size());
  match_.EnterWorld(std::move(world), desk_.news);
  LogStep(entry);
  house_.TellStep();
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
  journal_.End(log_, RecordOf(log_.id, summary));
  metrics_.CountEnd(summary.result().end());
  house_.TellEnd(summary.result());
}

}  // namespace odeon::hosting
