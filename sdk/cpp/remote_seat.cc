#include "odeon/sdk/cpp/remote_seat.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <span>
#include <stdexcept>
#include <utility>

#include "odeon/engine/prefetch.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon::sdk {
namespace {

// These refuse what was right when it was sent, and lost a race with another seat or the end.
bool IsLate(v1::Verdict verdict) {
  return verdict == v1::VERDICT_STALE || verdict == v1::VERDICT_MATCH_OVER ||
         verdict == v1::VERDICT_UNKNOWN_HANDLE || verdict == v1::VERDICT_SUPERSEDED;
}

}  // namespace

Seed SeedFor(const Claim& claim, int seat) {
  return DeriveSeed(claim.seed, "controller " + std::to_string(seat), claim.match_index);
}

RemoteSeat::RemoteSeat(uint64_t tag, Claim claim, const v1::Notice& seated, const Schema& schema,
                       RemoteTurn::Asker ask)
    : claim_(std::move(claim)),
      match_id_(seated.seated().match_id()),
      commitment_(seated.seated().seed_commitment()),
      tag_(tag),
      handle_(seated.handle()),
      real_time_(seated.seated().clock().has_tick()),
      turn_(schema, static_cast<int>(seated.seated().seat()), std::move(ask)) {
  turn_.Hear(seated.seated());
}

void RemoteSeat::PrefetchSelf() const { Prefetch(std::as_bytes(std::span(this, 1))); }

void RemoteSeat::PrefetchParts() const {
  if (stage_ == Stage::kRunning) return;
  Prefetch(std::as_bytes(turn_.view().cells()));
  Prefetch(std::as_bytes(turn_.moves()));
  __builtin_prefetch(controller_.get());
}

absl::Status RemoteSeat::Hear(const v1::Notice& notice, PlayStream& stream, ViewChange& scratch) {
  switch (notice.notice_case()) {
    case v1::Notice::kReceipt:
      return HearRefusal(notice.receipt());
    case v1::Notice::kOptions:
      Reply(RunsOf(notice.options()));
      return absl::OkStatus();
    case v1::Notice::kUnseated:
      return Failure(absl::StatusCode::kAborted, "lost its seat: " + notice.unseated().reason());
    case v1::Notice::kSeated:
      handle_ = notice.handle();
      if (question_ != nullptr && !question_->options) Ask(question_->ask, stream);
      break;
    case v1::Notice::kEnded:
      told_ = notice.ended();
      break;
    case v1::Notice::kUpdate:
    case v1::Notice::kPrompt:
      break;
    case v1::Notice::NOTICE_NOT_SET:
      return absl::OkStatus();
  }
  if (stage_ == Stage::kRunning) {
    if (Cancels(notice)) Cancel();
    put_aside_.push_back(notice);
  } else {
    Apply(notice, stream, scratch);
  }
  return absl::OkStatus();
}

// Whether it ends the prompt that the controller is thinking over.
bool RemoteSeat::Cancels(const v1::Notice& notice) const {
  // In real time an answer that misses its tick is good for the next.
  if (real_time_) return notice.has_ended();
  if (notice.has_prompt()) return notice.prompt().decision() != turn_.decision();
  if (!notice.has_update()) return notice.has_ended();
  return notice.update().closes_prompt() || (!put_aside_.empty() && put_aside_.back().has_seated());
}

void RemoteSeat::Apply(const v1::Notice& notice, PlayStream& stream, ViewChange& scratch) {
  if (notice.has_update()) {
    turn_.Hear(notice.update(), scratch);
    if (notice.update().closes_prompt()) prompted_ = false;
    return;
  }
  prompted_ = false;
  if (notice.has_ended()) {
    ended_ = true;
  } else if (notice.has_seated()) {
    turn_.Hear(notice.seated());
    if (turn_.resigned()) Send(stream);
  } else {
    turn_.Hear(notice.prompt(), scratch);
    if (turn_.resigned()) return;
    prompted_ = turn_.decision() != answered_;
    // A prompt comes twice only if its answer was lost.
    if (!prompted_) Send(stream);
  }
}

absl::Status RemoteSeat::HearRefusal(const v1::Receipt& receipt) {
  const v1::Verdict verdict = receipt.verdict();
  const bool about_question = question_ != nullptr && receipt.decision() == turn_.decision();
  if (about_question && IsLate(verdict)) {
    Cancel();
  } else if (about_question && verdict == v1::VERDICT_ILLEGAL) {
    Reply({});
  } else if (!IsLate(verdict) && !(real_time_ && verdict == v1::VERDICT_ILLEGAL)) {
    return Failure(absl::StatusCode::kFailedPrecondition, "was refused: " + receipt.message());
  }
  return absl::OkStatus();
}

bool RemoteSeat::Enlist() {
  if (stage_ != Stage::kIdle || !(prompted_ || ended_)) return false;
  stage_ = Stage::kEnlisted;
  return true;
}

bool RemoteSeat::Begin() {
  stage_ = prompted_ || ended_ ? Stage::kRunning : Stage::kIdle;
  if (prompted_) turn_.Open();
  prompted_ = false;
  return stage_ == Stage::kRunning;
}

void RemoteSeat::Run() {
  try {
    CallController();
  } catch (const std::exception& error) {
    thrown_ = Failure(absl::StatusCode::kAborted, fmt::format("threw: {}", error.what()));
  } catch (...) {
    thrown_ = Failure(absl::StatusCode::kAborted, "threw something that is no std::exception");
  }
}

void RemoteSeat::CallController() {
  if (controller_ == nullptr) {
    controller_ = (*claim_.make)({.match_id = match_id_,
                                  .match_index = claim_.match_index,
                                  .seat = turn_.seat(),
                                  .seed = SeedFor(claim_, turn_.seat()),
                                  .seed_commitment = std::move(commitment_)});
    if (controller_ == nullptr) throw std::invalid_argument("its factory returned null");
  }
  if (ended_) {
    controller_->OnEnd({.view = turn_.view(), .events = turn_.events()});
    controller_.reset();
  } else {
    answer_ = controller_->Act(turn_);
  }
}

absl::Status RemoteSeat::End(PlayStream& stream, ViewChange& scratch) {
  if (!thrown_.ok()) return thrown_;
  done_ = ended_;
  if (!done_ && (!turn_.cancelled() || turn_.resigned())) {
    answered_ = turn_.decision();
    // A seat that has been taken again meanwhile sends it as it catches up.
    if (std::ranges::none_of(put_aside_, &v1::Notice::has_seated)) Send(stream);
  }
  turn_.Close();
  stage_ = Stage::kIdle;
  for (const v1::Notice& notice : put_aside_) Apply(notice, stream, scratch);
  put_aside_.clear();
  return absl::OkStatus();
}

Departure RemoteSeat::Depart() && {
  return {std::move(match_id_), claim_.seed, claim_.match_index, turn_.schema().name,
          *std::move(told_)};
}

v1::Command& RemoteSeat::Command(PlayStream& stream, size_t text_bytes) const {
  v1::Command& command = stream.Add(text_bytes);
  command.set_handle(handle_);
  return command;
}

void RemoteSeat::Send(PlayStream& stream) const {
  if (handle_ == 0) return;
  for (const v1::Annotate& annotation : turn_.annotations()) {
    *Command(stream, annotation.ByteSizeLong()).mutable_annotate() = annotation;
  }
  if (turn_.resigned()) {
    Command(stream).mutable_resign();
    return;
  }
  v1::Act& act = *Command(stream).mutable_act();
  act.set_decision(answered_);
  if (answer_) {
    act.set_index(answer_->index);
  } else {
    act.set_decline(true);
  }
}

void RemoteSeat::Ask(const v1::Ask& ask, PlayStream& stream) const {
  if (handle_ != 0) *Command(stream, ask.ByteSizeLong()).mutable_ask() = ask;
}

std::vector<ValueRun> RemoteSeat::AwaitOptions(const v1::Ask& ask,
                                               std::unique_lock<std::mutex>& lock) {
  Question question{ask};
  question_ = &question;
  question.answered.wait(lock, [&] { return question.options.has_value(); });
  question_ = nullptr;
  return std::move(question.options).value_or(std::vector<ValueRun>());
}

void RemoteSeat::Cancel() {
  turn_.Cancel();
  Reply({});
}

void RemoteSeat::Reply(std::vector<ValueRun> options) {
  if (question_ == nullptr) return;
  question_->options = std::move(options);
  question_->answered.notify_one();
}

absl::Status RemoteSeat::Failure(absl::StatusCode code, const std::string& what) const {
  return {code, OnOneLine(fmt::format("the controller of seat {} in match {} {}", turn_.seat(),
                                      match_id_, what))};
}

}  // namespace odeon::sdk
