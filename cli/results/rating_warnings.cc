#include "odeon/cli/results/rating_warnings.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "odeon/cli/layout.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

constexpr size_t kMaxNamed = 5;

// What two ways of typing one name have in common. All accented Latin letters are alike in it,
// whether the accent is part of the letter or follows it.
std::string OutlineOf(std::string_view name) {
  std::string outline;
  for (size_t next = 0; next < name.size(); ++next) {
    const auto byte = static_cast<uint8_t>(name[next]);
    const bool is_accent = byte == 0xcc && !outline.empty();
    if (is_accent) outline.pop_back();
    if (is_accent || (byte >= 0xc3 && byte <= 0xc5)) {
      outline += '?';
      ++next;
    } else if (name.substr(next).starts_with("\u00a0")) {
      ++next;
    } else if (!absl::ascii_isspace(byte)) {
      outline += absl::ascii_tolower(byte);
    }
  }
  return outline;
}

std::string Some(std::span<const std::string> items) {
  const size_t named = std::min(items.size(), kMaxNamed);
  return fmt::format("{}{}", fmt::join(items.first(named), ", "),
                     named < items.size() ? " and " + Grouped(items.size() - named) + " more" : "");
}

}  // namespace

std::vector<std::string> RatingWarnings(std::span<const RatedPlayer> players) {
  absl::flat_hash_map<std::string, const RatedPlayer*> outlines;
  std::vector<std::string> alike;
  std::vector<std::string> unbounded;
  int groups = 0;
  bool lacks_intervals = false;
  for (const RatedPlayer& player : players) {
    const auto [first, added] = outlines.try_emplace(OutlineOf(player.name), &player);
    if (!added) alike.push_back(Quoted(first->second->name) + " and " + Quoted(player.name));
    const ratings::Rating& rating = player.rating;
    if (rating.group != 0 && !rating.elo) unbounded.push_back(Quoted(player.name));
    groups = std::max(groups, rating.group);
    lacks_intervals = lacks_intervals || (rating.elo && !rating.elo_95);
  }

  std::vector<std::string> warnings;
  if (!alike.empty()) {
    warnings.push_back(
        "warning: names that differ only in letter case, spaces or accents are different "
        "players: " +
        Some(alike));
  }
  if (groups > 1) {
    warnings.push_back(fmt::format(
        "warning: the players are in {} groups that never met; ratings compare only within a group",
        Grouped(groups)));
  }
  if (!unbounded.empty()) {
    warnings.push_back(fmt::format(
        "warning: one-sided results leave {} unbounded, which a --prior above 0 prevents: {}",
        Counted(unbounded.size(), "rating", "ratings"), Some(unbounded)));
  }
  if (lacks_intervals) {
    warnings.push_back(fmt::format("warning: a group of over {} players has no intervals",
                                   Grouped(ratings::kMaxPlayersWithIntervals)));
  }
  return warnings;
}

}  // namespace odeon::cli
