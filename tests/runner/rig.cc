#include "runner/rig.h"

#include <algorithm>

#include "odeon/services/replays/playback.h"
#include "odeon/services/runner/match_record.h"
#include "services/harness/messages.h"

namespace odeon::simulation {

using harness::Parse;

Rig::Rig(const std::string& request, const hosting::Limits& limits, bool catches_up_at_once)
    : options_{.limits = limits, .catches_up_at_once = catches_up_at_once} {
  server_.emplace(disk_->store(), now_, options_);
  server_->Create(
      Parse<v1::CreateMatchesRequest>(request + " seed: 1 request_id: 'the only request'"),
      [&](const v1::CreateMatchesResponse& response) { match_ = response.matches(0); });
  Pass(Micros(0));
  streams_.resize(match_.seat_tokens_size());
}

void Rig::Send(int seat, const std::string& command) {
  auto frame = Parse<v1::PlayRequest>("commands {" + command + "}");
  for (const v1::Notice& notice : Told(seat)) {
    if (notice.has_seated()) frame.mutable_commands(0)->set_handle(notice.handle());
  }
  server_->Receive(streams_[seat], frame);
}

void Rig::SendTake(int seat, const std::string& token) {
  streams_[seat] = std::make_shared<Inbox>();
  Send(seat, "take {seat_token: '" + token + "'}");
}

void Rig::Take(int seat) {
  SendTake(seat, match_.seat_tokens(seat));
  Pass(Micros(0));
}

void Rig::TakeAll() {
  for (int seat = 0; seat < std::ssize(streams_); ++seat) Take(seat);
}

void Rig::Drop(int seat) {
  server_->Leave(streams_[seat]);
  Pass(Micros(0));
}

v1::Receipt Rig::Act(int seat, const std::string& move) {
  Send(seat,
       "act {decision: " + std::to_string(LastPrompt(seat).decision()) + " move: '" + move + "'}");
  Pass(Micros(0));
  return Receipts(seat).back();
}

void Rig::Pass(Micros time) { Pass(time, &SimulatedServer::RunAll); }

void Rig::Pass(Micros time, const std::function<void(SimulatedServer&)>& part) {
  for (const Instant end = now_ + time; now_ < end;) {
    part(*server_);
    now_ += std::min(end - now_, Micros(10'000));
  }
  // Twice, for what the background has posted.
  part(*server_);
  part(*server_);
}

void Rig::Crash(Micros downtime) {
  server_.reset();
  disk_->PowerCut(0);
  now_ += downtime;
  server_.emplace(disk_->store(), now_, options_);
}

std::vector<v1::Notice> Rig::Told(int seat) const {
  std::vector<v1::Notice> notices;
  for (const v1::PlayResponse& frame : streams_[seat]->frames) {
    notices.insert(notices.end(), frame.notices().begin(), frame.notices().end());
  }
  return notices;
}

std::vector<v1::Receipt> Rig::Receipts(int seat) const {
  std::vector<v1::Receipt> receipts;
  for (const v1::Notice& notice : Told(seat)) {
    if (notice.has_receipt()) receipts.push_back(notice.receipt());
  }
  return receipts;
}

v1::Prompt Rig::LastPrompt(int seat) const {
  v1::Prompt prompt;
  for (const v1::Notice& notice : Told(seat)) {
    if (notice.has_prompt()) prompt = notice.prompt();
  }
  return prompt;
}

v1::Result Rig::Result() const {
  const MatchId id = MatchId::FromText(match_.id()).value();
  const absl::StatusOr<MatchRecord> record = hosting::FindEnded(disk_->store(), id);
  if (!record.ok()) return {};
  v1::Match match;
  EXPECT_EQ(hosting::Read(*record, match), absl::OkStatus());
  EXPECT_EQ(hosting::Verify(Games(), hosting::LogOf(disk_->store(), id), match), absl::OkStatus());
  match.mutable_result()->clear_digest();
  return match.result();
}

}  // namespace odeon::simulation
