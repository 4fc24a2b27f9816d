#include "odeon/cli/tournaments/clocks.h"

#include <google/protobuf/util/time_util.h>
#include <odeon/client.h>

#include "odeon/cli/quantities.h"

namespace odeon::cli {
namespace {

using std::chrono::microseconds;

constexpr std::chrono::seconds kUsualMoveTime(10);
constexpr std::chrono::seconds kUsualJoinTime(30);

// Of the match's clock or of a seat's.
template <class Message>
void WriteTimes(const Clock& clock, Message& message) {
  if (clock.move_time.count() > 0) *message.mutable_move_time() = DurationOf(clock.move_time);
  if (clock.bank.count() > 0) *message.mutable_bank() = DurationOf(clock.bank);
  if (clock.increment.count() > 0) *message.mutable_increment() = DurationOf(clock.increment);
}

std::optional<Clock> ReadShortForm(Section& holder, const std::string& text) {
  const size_t plus = text.find('+');
  const auto bank = ParseTime(text.substr(0, plus));
  const auto increment = ParseTime(plus == std::string::npos ? "0" : text.substr(plus + 1));
  if (bank && bank->count() > 0 && increment) return Clock{.bank = *bank, .increment = *increment};
  holder.Expect("clock", R"(a bank and any increment, as in "10+0.1", or a table)");
  return std::nullopt;
}

Clock ReadTimes(Section& table) {
  return {.move_time = table.Time("move_time").value_or(microseconds()),
          .bank = table.Time("bank").value_or(microseconds()),
          .increment = table.Time("increment", /*may_be_zero=*/true).value_or(microseconds())};
}

}  // namespace

google::protobuf::Duration DurationOf(microseconds time) {
  return google::protobuf::util::TimeUtil::MicrosecondsToDuration(time.count());
}

v1::Clock TournamentClock(const Clock& clock) {
  v1::Clock message;
  WriteTimes(clock, message);
  if (clock.tick.count() > 0) *message.mutable_tick() = DurationOf(clock.tick);
  message.set_real_time(clock.real_time);
  if (message.ByteSizeLong() == 0) *message.mutable_move_time() = DurationOf(kUsualMoveTime);
  *message.mutable_join_time() =
      DurationOf(clock.join_time.count() > 0 ? clock.join_time : kUsualJoinTime);
  if (clock.late_plays_default) message.set_lateness(v1::LATENESS_DEFAULT_ACTION);
  return message;
}

std::optional<v1::Clock> ReadClock(Section& file, const std::vector<std::string>& top_keys) {
  const TomlValue* value = file.Find("clock");
  if (value == nullptr) return std::nullopt;
  if (value->kind != TomlValue::Kind::kTable) {
    const std::optional<Clock> clock = ReadShortForm(file, value->text);
    return clock ? std::optional(TournamentClock(*clock)) : std::nullopt;
  }
  Section table = *file.Table("clock");
  Clock clock = ReadTimes(table);
  clock.join_time = table.Time("join_time").value_or(microseconds());
  clock.late_plays_default = table.Choice("late", {"forfeit", "default"}) == 1;
  clock.tick = table.Time("tick").value_or(microseconds());
  clock.real_time = table.Flag("real_time").value_or(false);
  table.Finish(top_keys);
  return TournamentClock(clock);
}

std::optional<v1::SeatClock> ReadSeatClock(Section& entrant) {
  const TomlValue* value = entrant.Find("clock");
  if (value == nullptr) return std::nullopt;
  v1::SeatClock message;
  if (value->kind == TomlValue::Kind::kTable) {
    Section table = *entrant.Table("clock");
    WriteTimes(ReadTimes(table), message);
    table.Finish();
  } else {
    WriteTimes(ReadShortForm(entrant, value->text).value_or(Clock()), message);
  }
  return message;
}

}  // namespace odeon::cli
