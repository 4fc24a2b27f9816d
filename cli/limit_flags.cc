#include "odeon/cli/limit_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "odeon/cli/machine.h"
#include "odeon/cli/quantities.h"

namespace odeon::cli {
namespace {

using hosting::kKiB;
using hosting::kMiB;
using hosting::Limits;

constexpr int64_t kLeastMemory = 64 * kMiB;
constexpr int64_t kVast = int64_t{1} << 60;
constexpr std::chrono::days kLongestLimit(36'500);

}  // namespace

Limits DefaultLimits() {
  return {.memory_bytes = std::max(MemoryBytes() / 2 / kMiB * kMiB, kLeastMemory)};
}

void AddLimitFlags(ServerOptions& options, Usage& usage) {
  const auto add = [&](const char* name, const char* value, const char* help,
                       const std::string& preset, Reader read) {
    usage.Add({name, value, fmt::format("{} {} unless given.", help, preset), std::move(read)});
  };
  const auto count = [&](const char* name, const char* help, int64_t& limit, int64_t max) {
    add(name, "N", help, std::to_string(limit), Number(limit, 1, max));
  };
  const auto size = [&](const char* name, const char* help, int64_t& limit, int64_t min,
                        int64_t max) {
    add(name, "SIZE", help, SizeText(limit), Size(limit, min, max));
  };
  const auto time = [&](const char* name, const char* help, int64_t& millis) {
    add(name, "TIME", help, TimeText(std::chrono::milliseconds(millis)),
        Millis(millis, std::chrono::milliseconds(1), kLongestLimit));
  };
  Limits& limits = options.limits;
  size("--memory", "The memory budget.", limits.memory_bytes, kLeastMemory, kVast);
  count("--share", "The percentage of the server that one client may take.", limits.share_percent,
        100);
  count("--max-matches", "Live at once.", limits.live_matches, 1'000'000'000);
  count("--max-seats", "In a match.", limits.seats, Limits().seats);
  count("--max-streams", "Open at once.", limits.streams, 1'000'000);
  count("--max-calls", "Other calls at once.", limits.calls, 1'000'000);
  count("--max-environments", "In one training batch.", limits.environments, Limits().environments);
  count("--max-simulations", "For one move of a bot that the server runs.", limits.simulations,
        10'000'000);
  size("--max-message-size", "In either direction.", limits.message_bytes, 2 * kMiB, 1024 * kMiB);
  size("--max-name-size", "Of a player, a label or a key.", limits.name_bytes, 16,
       Limits::kMostNameBytes);
  size("--max-metadata-write-size", "Of one value.", limits.metadata_write_bytes, 1,
       Limits::kMostMetadataWriteBytes);
  size("--max-metadata-size", "Written by one seat.", limits.metadata_seat_bytes, 0, 1024 * kMiB);
  size("--max-unsent-size", "For one stream.", limits.unsent_bytes, 64 * kKiB, 1024 * kMiB);
  size("--max-import-size", "A replay file, packed or unpacked.", limits.import_bytes, kMiB, kVast);
  size("--max-replay-size", "One match in it, unpacked.", limits.replay_bytes, kMiB, kVast);
  count("--max-worlds", "Stored at once.", limits.worlds, 25'000);
  size("--max-world-size", "A world's files, or its levels unpacked.", limits.world_bytes, kMiB,
       Limits().world_bytes);
  add("--world-cache", "SIZE", "Of levels in memory.", "A quarter of the budget",
      Size(limits.world_cache_bytes, kMiB, kVast));
  count("--max-games", "Uploaded, counting each version.", limits.games, 1'000'000);
  size("--max-games-size", "Of all their sources.", limits.games_bytes, kKiB, kVast);
  time("--abandon-after", "For a seat that is away, without a clock.", limits.abandon_millis);
  time("--rejoin-time", "The least to take a seat after a restart.", limits.rejoin_millis);
  size("--reserve", "Of free disk, to take new matches, games and worlds.", limits.reserve_bytes, 0,
       kVast);
  usage.Add(
      {.name = "--retain",
       .value = "TIME",
       .help = "Delete replays this long after their end.",
       .read = Millis(options.retention.max_age_millis, std::chrono::seconds(1), kLongestLimit)});
  usage.Add({.name = "--retain-size",
             .value = "SIZE",
             .help = "Delete the oldest replays while the store holds more.",
             .read = Size(options.retention.max_bytes, kMiB, kVast)});
}

}  // namespace odeon::cli
