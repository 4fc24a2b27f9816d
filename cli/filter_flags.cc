#include "odeon/cli/filter_flags.h"

#include <absl/strings/ascii.h>
#include <absl/time/clock.h>
#include <absl/time/time.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <optional>

#include "odeon/cli/quantities.h"

namespace odeon::cli {
namespace {

std::optional<absl::Time> ParseMoment(const std::string& word) {
  // A bare number could be a year.
  if (!word.empty() && absl::ascii_isalpha(word.back())) {
    if (const auto ago = ParseTime(word)) return absl::Now() - absl::FromChrono(*ago);
  }
  std::string text = word;
  if (text.size() > 10 && text[10] == ' ') text[10] = 'T';
  for (const char* format : {"%Y-%m-%d", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M%Ez",
                             "%Y-%m-%dT%H:%M:%E*S", "%Y-%m-%dT%H:%M:%E*S%Ez"}) {
    if (absl::Time time; absl::ParseTime(format, text, &time, nullptr)) return time;
  }
  return std::nullopt;
}

Reader Moment(const std::function<google::protobuf::Timestamp*()>& field) {
  return [field](const std::string& word) {
    const std::optional<absl::Time> time = ParseMoment(word);
    if (!time || *time < absl::UnixEpoch() ||
        *time >= absl::FromCivil(absl::CivilYear(10'000), absl::UTCTimeZone())) {
      return MustBe("a time as in 2026-12-24 or 2026-12-24T18:00Z, or how long ago, as in 2h",
                    word);
    }
    *field() = google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(absl::ToUnixMicros(*time));
    return absl::OkStatus();
  };
}

// Hands on the place of the word, from 1, which is how these enumerations count.
Reader PlaceAmong(std::vector<std::string> words, std::function<void(int)> store) {
  return [words = std::move(words), store = std::move(store)](const std::string& word) {
    std::string chosen;
    absl::Status read = OneOf(chosen, words)(absl::AsciiStrToLower(word));
    if (read.ok()) store(static_cast<int>(std::ranges::find(words, chosen) - words.begin()) + 1);
    return read;
  };
}

}  // namespace

void AddFilterFlags(v1::ReplayFilter& filter, Usage& usage) {
  usage.Add({"--game", "GAME", "Only those of this game.", Utf8(Text(*filter.mutable_game()))});
  usage.Add({"--player", "NAME", "Only those of this player, or of a seat with this label.",
             Utf8(Text(*filter.mutable_player()))});
  usage.Add({"--outcome", "win|draw|loss", "Only those that came to this for that player.",
             PlaceAmong({"win", "draw", "loss"},
                        [&](int place) { filter.set_outcome(static_cast<v1::Outcome>(place)); })});
  usage.Add({"--end", "END", "Only those finished, truncated, forfeit, aborted or adjudicated.",
             PlaceAmong({"finished", "truncated", "forfeit", "aborted", "adjudicated"},
                        [&](int place) { filter.set_end(static_cast<v1::End>(place)); })});
  usage.Add({"--since", "WHEN",
             "Only those created then or later: 2026-12-24 (UTC), or 2h ago as 2h.",
             Moment([&] { return filter.mutable_since(); })});
  usage.Add({"--until", "WHEN", "Only those created before then.",
             Moment([&] { return filter.mutable_until(); })});
}

}  // namespace odeon::cli
