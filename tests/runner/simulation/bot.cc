#include "runner/simulation/bot.h"

#include <algorithm>

namespace odeon::simulation {
namespace {

using std::chrono_literals::operator""ms;

constexpr auto kTimeToRepeat = 60ms;

}  // namespace

void Bot::Give(const v1::CreatedMatch& match, uint32_t seat) {
  if (habits_.unruly && dice_.OneIn(20)) return;
  seats_.push_back({match.id(), seat, match.seat_tokens(static_cast<int>(seat))});
}

void Bot::LoseStream() {
  by_handle_.clear();
  for (Seat& seat : seats_) {
    seat.handle = 0;
    seat.speaks_at = {};
  }
}

bool Bot::done() const { return std::ranges::all_of(seats_, &Seat::ended); }

void Bot::Hear(const v1::Notice& notice, hosting::Instant now) {
  if (notice.has_seated()) {
    Seat& seat = seats_.at(by_handle_[notice.handle()] = notice.seated().tag());
    seat.handle = notice.handle();
    seat.open = 0;
    return;
  }
  const auto found = by_handle_.find(notice.handle());
  Require(found != by_handle_.end(), "a notice is about no seat");
  Seat& seat = seats_[found->second];
  if (notice.has_receipt()) Hear(seat, notice.receipt());
  if (notice.has_unseated() && seat.handle == notice.handle()) seat.handle = 0;
  if (notice.update().closes_prompt()) seat.open = 0;
  if (notice.has_ended()) {
    audit_.Ended(seat.match_id, notice.ended());
    seat.ended = true;
  }
  if (!notice.has_prompt()) return;
  const v1::Prompt& prompt = notice.prompt();
  audit_.Prompted({seat.match_id, seat.number, prompt.decision()}, prompt);
  seat.open = prompt.decision();
  seat.moves.try_emplace(seat.open, prompt.moves(dice_.Below(prompt.moves_size())));
  seat.speaks_at = now + dice_.UpTo(habits_.unruly && dice_.OneIn(5) ? 900ms : 10ms);
}

void Bot::Hear(Seat& seat, const v1::Receipt& receipt) {
  const v1::Verdict verdict = receipt.verdict();
  Require(verdict == v1::VERDICT_ACCEPTED || verdict == v1::VERDICT_STALE ||
              verdict == v1::VERDICT_MATCH_OVER || verdict == v1::VERDICT_UNKNOWN_HANDLE,
          receipt.message());
  if (verdict != v1::VERDICT_ACCEPTED) {
    ++audit_.tally().refusals;
  } else if (receipt.decision() != 0) {
    audit_.Accepted({seat.match_id, seat.number, receipt.decision()},
                    seat.moves.at(receipt.decision()), receipt.charged_micros());
  }
  if (verdict != v1::VERDICT_UNKNOWN_HANDLE && receipt.decision() == seat.open) seat.open = 0;
}

void Bot::Answer(const Seat& seat, v1::PlayRequest& frame) {
  const auto add = [&] {
    v1::Command* command = frame.add_commands();
    command->set_handle(seat.handle);
    return command;
  };
  if (habits_.chatty) {
    v1::Annotate& note = *add()->mutable_annotate();
    note.set_key("thought");
    note.set_value(std::string(dice_.Below(12'000), '.'));
  }
  if (habits_.unruly && dice_.OneIn(100)) add()->mutable_resign();
  v1::Act& act = *add()->mutable_act();
  act.set_decision(seat.open);
  act.set_move(seat.moves.at(seat.open));
}

v1::PlayRequest Bot::Speak(hosting::Instant now) {
  v1::PlayRequest frame;
  for (Seat& seat : seats_) {
    if (seat.ended || now < seat.speaks_at || (seat.handle != 0 && seat.open == 0)) continue;
    seat.speaks_at = now + kTimeToRepeat;
    if (seat.handle != 0) {
      Answer(seat, frame);
      continue;
    }
    v1::Take& take = *frame.add_commands()->mutable_take();
    take.set_seat_token(seat.token);
    take.set_tag(&seat - seats_.data());
  }
  return frame;
}

}  // namespace odeon::simulation
