#include "odeon/services/runner/clock_message.h"

#include <absl/strings/numbers.h>
#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include <string>

#include "odeon/engine/scene_keys.h"
#include "odeon/services/runner/seat_times.h"

namespace odeon::hosting {
namespace {

constexpr std::chrono::days kMost(30);

// These two are for the match's clock and for a seat's.
template <class Message, class Kept>
absl::Status ReadTimes(const Message& message, Kept& kept) {
  const auto move = ReadDuration(message.move_time(), "clock.move_time", kMost);
  const auto bank = ReadDuration(message.bank(), "clock.bank", kMost);
  const auto increment = ReadDuration(message.increment(), "clock.increment", kMost);
  for (const absl::StatusOr<Micros>* time : {&move, &bank, &increment}) {
    if (!time->ok()) return time->status();
  }
  if (*increment != Micros(0) && *bank == Micros(0)) {
    return absl::InvalidArgumentError("a clock with an increment needs a bank");
  }
  kept.set_move_micros(move->count());
  kept.set_bank_micros(bank->count());
  kept.set_increment_micros(increment->count());
  return absl::OkStatus();
}

template <class Message>
void WriteTimes(const SeatTimes& times, Message& message) {
  if (times.move_micros != 0) *message.mutable_move_time() = DurationOf(times.move_micros);
  if (times.bank_micros != 0) *message.mutable_bank() = DurationOf(times.bank_micros);
  if (times.increment_micros != 0) {
    *message.mutable_increment() = DurationOf(times.increment_micros);
  }
}

absl::Status TakeOwnPace(const Schema& schema, log::v1::Clock& clock) {
  constexpr uint32_t kMicrosInSecond = 1'000'000;
  if (clock.tick_micros() != 0) {
    return absl::InvalidArgumentError("give a tick or the game's own pace, not both");
  }
  uint32_t rate = 0;
  if (!absl::SimpleAtoi(std::string(SceneMetadata(schema, kPaceKey)), &rate) || rate == 0 ||
      rate > kMicrosInSecond) {
    return absl::InvalidArgumentError(schema.name + " has no pace of its own; give a tick");
  }
  clock.set_ticks_per_second(rate);
  clock.set_tick_micros((kMicrosInSecond + rate / 2) / rate);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Micros> ReadDuration(const google::protobuf::Duration& duration,
                                    std::string_view field, std::chrono::hours most) {
  const std::chrono::seconds seconds(duration.seconds());
  if (duration.seconds() >= 0 && duration.nanos() >= 0 && seconds <= most) {
    // Rounded up, so that a short time does not become no limit.
    const Micros read =
        seconds + std::chrono::ceil<Micros>(std::chrono::nanoseconds(duration.nanos()));
    if (read <= most) return read;
  }
  return absl::InvalidArgumentError(
      fmt::format("{} must be from 0 to {} seconds", field, std::chrono::seconds(most).count()));
}

google::protobuf::Duration DurationOf(uint64_t micros) {
  return google::protobuf::util::TimeUtil::MicrosecondsToDuration(static_cast<int64_t>(micros));
}

absl::StatusOr<log::v1::Clock> ReadClock(const v1::Clock& message, const Game& game) {
  constexpr Micros kDefaultJoin = std::chrono::minutes(1);
  log::v1::Clock clock;
  absl::Status status = ReadTimes(message, clock);
  const auto read = [&](const google::protobuf::Duration& duration, std::string_view field) {
    const absl::StatusOr<Micros> micros = ReadDuration(duration, field, kMost);
    status.Update(micros.status());
    return micros.value_or(Micros(0)).count();
  };
  clock.set_join_micros(read(message.join_time(), "clock.join_time"));
  clock.set_tick_micros(read(message.tick(), "clock.tick"));
  if (message.real_time()) status.Update(TakeOwnPace(game.schema(), clock));
  if (!status.ok()) return status;
  if (clock.join_micros() == 0) clock.set_join_micros(kDefaultJoin.count());
  if (!v1::Lateness_IsValid(message.lateness())) {
    return absl::InvalidArgumentError("clock.lateness is unknown to this server");
  }
  const bool limited = clock.move_micros() != 0 || clock.bank_micros() != 0;
  const bool ticks = clock.tick_micros() != 0;
  if (ticks && (limited || Micros(clock.tick_micros()) < std::chrono::milliseconds(1))) {
    return absl::InvalidArgumentError(
        "a tick is at least a millisecond, and goes with no move time and no bank");
  }
  const bool asked = message.lateness() == v1::LATENESS_DEFAULT_ACTION;
  if (asked && !limited && !ticks) {
    return absl::InvalidArgumentError(
        "a clock that plays default actions needs a move time or a bank");
  }
  clock.set_plays_default(asked || ticks || game.rules().open_seats);
  if (clock.plays_default() && !game.rules().default_action &&
      game.schema().step_rule != StepRule::kFirstAnswer) {
    return absl::InvalidArgumentError(
        fmt::format("{} has no default action, so {}", game.schema().name,
                    ticks ? "it cannot be played in real time" : "late seats must forfeit"));
  }
  return clock;
}

absl::Status ReadSeatClocks(const google::protobuf::RepeatedPtrField<v1::Seat>& seats,
                            log::v1::Clock& clock) {
  if (clock.move_micros() == 0 && clock.bank_micros() == 0) {
    return absl::InvalidArgumentError(
        "a seat can have a clock of its own only where the match's has a move time or a bank");
  }
  for (int seat = 0; seat < seats.size(); ++seat) {
    absl::Status status = ReadTimes(seats[seat].clock(), *clock.add_seats());
    if (status.ok() && seats[seat].has_clock() && !HasOwnTimes(clock, seat)) {
      status = absl::InvalidArgumentError("its clock needs a move time or a bank");
    }
    if (!status.ok()) {
      return absl::InvalidArgumentError(
          fmt::format("seat {}: {}", seat, std::string(status.message())));
    }
  }
  return absl::OkStatus();
}

void WriteSeatClock(const log::v1::Clock& clock, int seat, v1::Seat& message) {
  if (HasOwnTimes(clock, seat)) WriteTimes(TimesOf(clock, seat), *message.mutable_clock());
}

void WriteClock(const log::v1::Clock& clock, int who, v1::Clock& message) {
  WriteTimes(TimesOf(clock, who), message);
  if (clock.tick_micros() != 0) *message.mutable_tick() = DurationOf(clock.tick_micros());
  message.set_real_time(clock.ticks_per_second() != 0);
  *message.mutable_join_time() = DurationOf(clock.join_micros());
  message.set_lateness(clock.plays_default() ? v1::LATENESS_DEFAULT_ACTION : v1::LATENESS_FORFEIT);
}

}  // namespace odeon::hosting
