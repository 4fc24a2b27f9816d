#include "odeon/cli/clock_flags.h"

#include <string>

#include "odeon/cli/quantities.h"

namespace odeon::cli {
namespace {

using std::chrono::microseconds;

constexpr std::chrono::days kLongestClock(30);
constexpr std::chrono::milliseconds kShortestClock(1);

Clock& ClockOf(MatchOptions& matches) {
  return matches.clock ? *matches.clock : matches.clock.emplace();
}

Reader Part(MatchOptions& matches, microseconds Clock::* part) {
  return [&matches, part](const std::string& word) {
    return Time(ClockOf(matches).*part, kShortestClock, kLongestClock)(word);
  };
}

absl::Status ReadBank(const std::string& word, Clock& clock) {
  const size_t plus = word.find('+');
  const std::string increment = plus == std::string::npos ? "0" : word.substr(plus + 1);
  const bool read = Time(clock.bank, kShortestClock, kLongestClock)(word.substr(0, plus)).ok() &&
                    Time(clock.increment, {}, kLongestClock)(increment).ok();
  if (read) return absl::OkStatus();
  return MustBe("a bank above 0 and any increment, in seconds, as in 10+0.1 or 5m", word);
}

absl::Status ReadLateness(const std::string& word, Clock& clock) {
  clock.late_plays_default = word == "default";
  std::string chosen;
  return OneOf(chosen, {"forfeit", "default"})(word);
}

}  // namespace

void AddClockFlags(MatchOptions& matches, Usage& usage) {
  usage.Add({.name = "--clock",
             .value = "BANK+INCREMENT",
             .help = "Each seat's seconds in all, and for each move.",
             .read = [&](const std::string& word) { return ReadBank(word, ClockOf(matches)); }});
  usage.Add({.name = "--move-time",
             .value = "TIME",
             .help = "The most for one move.",
             .read = Part(matches, &Clock::move_time)});
  usage.Add({.name = "--tick",
             .value = "TIME",
             .help = "Plays in real time, with a step each tick.",
             .read = Part(matches, &Clock::tick)});
  usage.Add(
      {.name = "--real-time",
       .help = "The same at the game's own steps a second.",
       .read = [&](const std::string& word) { return Switch(ClockOf(matches).real_time)(word); }});
  usage.Add({.name = "--join-time",
             .value = "TIME",
             .help = "To take a seat. With a clock, 1m unless given.",
             .read = Part(matches, &Clock::join_time)});
  usage.Add(
      {.name = "--late",
       .value = "forfeit|default",
       .help = "A late seat forfeits (unless given), or plays the default action.",
       .read = [&](const std::string& word) { return ReadLateness(word, ClockOf(matches)); }});
  usage.Add({.name = "--watch-delay",
             .value = "TIME",
             .help = "Keeps the public's view this far behind.",
             .read = Time(matches.watch_delay, {}, std::chrono::hours(1))});
  usage.Add({.name = "--keep",
             .help = "The server's retention spares these matches.",
             .read = Switch(matches.keep)});
}

}  // namespace odeon::cli
