#include "odeon/sdk/cpp/remote_seat.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <span>
#include <stdexcept>
#include <utility>

#include "odeon/sdk/cpp/text.h"

namespace odeon::sdk {
namespace {

bool ClosesPrompt(const v1::Notice& notice) {
  return !notice.has_update() || notice.update().closes_prompt();
}

// These refuse what was right when it was sent, and lost a race with another seat or the end.
bool IsLate(v1::Verdict verdict) {
  return verdict == v1::VERDICT_STALE || verdict == v1::VERDICT_MATCH_OVER ||
         verdict == v1::VERDICT_UNKNOWN_HANDLE;
}

void Prefetch(std::span<const std::byte> bytes) {
  constexpr size_t kLineBytes = 64;
  constexpr size_t kMaxBytes = 8 * kLineBytes;
  for (size_t at = 0; at < std::min(bytes.size(), kMaxBytes); at += kLineBytes) {
    __builtin_prefetch(&bytes[at]);
    // GCC drops a loop that does nothing but prefetch.
    asm volatile("");
  }
}

Seed SeedFor(const Claim& claim, int seat) {
  return DeriveSeed(claim.seed, "controller " + std::to_string(seat), claim.match_index);
}

}  // namespace

RemoteSeat::RemoteSeat(Claim claim, const v1::Notice& seated, const Schema& schema,
                       RemoteTurn::Asker ask)
    : claim_(std::move(claim)),
      match_id_(seated.seated().match_id()),
      tag_(seated.seated().tag()),
      handle_(seated.handle()),
      turn_(schema, static_cast<int>(seated.seated().seat()), std::move(ask)) {}

void RemoteSeat::PrefetchSelf() const { Prefetch(std::as_bytes(std::span(this, 1))); }

void RemoteSeat::PrefetchParts() const {
  if (stage_ == Stage::kRunning) return;
  Prefetch(std::as_bytes(turn_.view().cells()));
  Prefetch(std::as_bytes(turn_.moves()));
  __builtin_prefetch(controller_.get());
}

absl::Status RemoteSeat::Hear(const v1::Notice& notice, ViewChange& scratch) {
  switch (notice.notice_case()) {
    case v1::Notice::kUpdate:
    case v1::Notice::kPrompt:
    case v1::Notice::kEnded:
      if (stage_ == Stage::kRunning) {
        put_aside_.push_back(notice);
        if (ClosesPrompt(notice)) Cancel();
      } else {
        Apply(notice, scratch);
      }
      break;
    case v1::Notice::kReceipt:
      return HearRefusal(notice.receipt());
    case v1::Notice::kOptions:
      Reply(RunsOf(notice.options()));
      break;
    case v1::Notice::kUnseated:
      return Failure(absl::StatusCode::kAborted, "lost its seat: " + notice.unseated().reason());
    case v1::Notice::kSeated:
    case v1::Notice::NOTICE_NOT_SET:
      break;
  }
  return absl::OkStatus();
}

void RemoteSeat::Apply(const v1::Notice& notice, ViewChange& scratch) {
  if (notice.has_update()) turn_.Hear(notice.update(), scratch);
  if (notice.has_prompt()) turn_.Hear(notice.prompt(), scratch);
  if (ClosesPrompt(notice)) prompted_ = notice.has_prompt();
  ended_ = notice.has_ended();
}

absl::Status RemoteSeat::HearRefusal(const v1::Receipt& receipt) {
  const v1::Verdict verdict = receipt.verdict();
  const bool about_question = question_ != nullptr && receipt.decision() == turn_.decision();
  if (about_question && IsLate(verdict)) {
    Cancel();
  } else if (about_question && verdict == v1::VERDICT_ILLEGAL) {
    Reply({});
  } else if (!IsLate(verdict)) {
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
                                  .seed = SeedFor(claim_, turn_.seat())});
    if (controller_ == nullptr) throw std::invalid_argument("its factory returned null");
  }
  if (ended_) {
    controller_->OnEnd(turn_.view(), turn_.events());
    controller_.reset();
  } else {
    answer_ = controller_->Act(turn_);
  }
}

absl::Status RemoteSeat::End(PlayStream& stream, ViewChange& scratch) {
  if (!thrown_.ok()) return thrown_;
  done_ = ended_;
  if (!done_ && !turn_.cancelled()) Send(stream);
  turn_.Close();
  stage_ = Stage::kIdle;
  for (const v1::Notice& notice : put_aside_) Apply(notice, scratch);
  put_aside_.clear();
  return absl::OkStatus();
}

void RemoteSeat::Send(PlayStream& stream) const {
  for (const v1::Annotate& annotation : turn_.annotations()) {
    v1::Command& command = stream.Add(annotation.ByteSizeLong());
    command.set_handle(handle_);
    *command.mutable_annotate() = annotation;
  }
  v1::Command& command = stream.Add();
  command.set_handle(handle_);
  v1::Act& act = *command.mutable_act();
  act.set_decision(turn_.decision());
  if (answer_) {
    act.set_index(answer_->index);
  } else {
    act.set_decline(true);
  }
}

std::vector<ValueRun> RemoteSeat::AwaitOptions(std::unique_lock<std::mutex>& lock) {
  Question question;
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
