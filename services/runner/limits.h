#pragma once

#include <algorithm>
#include <cstdint>

namespace odeon::hosting {

inline constexpr int64_t kKiB = 1024;
inline constexpr int64_t kMiB = 1024 * kKiB;

// What a server refuses to go past.
struct Limits {
  int64_t memory_bytes = 1024 * kMiB;
  // Of matches, memory, streams and calls: what one player or one guest's address may hold.
  int64_t share_percent = 25;
  int64_t seats = 1'024;
  int64_t message_bytes = 4 * kMiB;
  int64_t live_matches = 100'000;
  int64_t streams = 10'000;
  int64_t calls = 1'024;  // Under way at once, besides streams.
  int64_t name_bytes = 128;
  int64_t metadata_write_bytes = 16 * kKiB;
  int64_t metadata_seat_bytes = 4 * kMiB;
  int64_t unsent_bytes = 16 * kMiB;
  int64_t replay_bytes = 256 * kMiB;   // Of one match in a replay file, unpacked.
  int64_t import_bytes = 4096 * kMiB;  // Of a replay file, packed or not.
  int64_t worlds = 10'000;             // Stored, also those that are deleted and still kept.
  int64_t world_bytes = 512 * kMiB;    // Of one world's files, and of its levels' encodings.
  int64_t world_cache_bytes = 0;       // Of the levels in memory. 0 is a quarter of the budget.
  int64_t games = 100'000;             // Uploaded, counting each version.
  int64_t games_bytes = 512 * kMiB;    // Of all their sources.
  // With less free space on the store's disk, new matches, games and worlds are refused.
  int64_t reserve_bytes = 256 * kMiB;
  // How long a seat that is to act may be away from a match that has no limit on answers.
  int64_t abandon_millis = 3'600'000;
  // The least time that seats have to come back after a restart.
  int64_t rejoin_millis = 30'000;
  int64_t environments = 65'536;  // In one training batch.
  int64_t simulations = 100'000;  // For one move of a bot that the server runs.

  int64_t ShareOf(int64_t whole) const { return (whole * share_percent + 99) / 100; }
  // What a stream of seats may have unsent for a moment. One frame can call for that much.
  int64_t BurstBytes() const {
    return std::clamp(memory_bytes / 16, unsent_bytes, 8 * unsent_bytes);
  }
  int64_t WorldCacheBytes() const {
    return world_cache_bytes > 0 ? world_cache_bytes : memory_bytes / 4;
  }

  // These are part of the protocol, and the same on every server.
  static constexpr int kCommandsInFrame = 16'384;
  static constexpr int kSeatsInRequest = 16'384;
  static constexpr int kItemsInPage = 1'000;
  static constexpr int kListedMoves = 4'096;
  static constexpr int kMetadataKeys = 64;
  static constexpr int kOpeningMoves = 1'000;
  static constexpr int kOpeningMovesInRequest = 65'536;  // Of all its matches.
  // The most that a server may set its own limits to, and so that any log holds.
  static constexpr int64_t kMostNameBytes = kKiB;
  static constexpr int64_t kMostMetadataWriteBytes = kMiB;
  // The shared steps of all the forks in one request.
  static constexpr int64_t kForkBytes = 32 * kMiB;
  // Shared evenly among a match's seats, since every view carries it.
  static constexpr int64_t kPublicMetadataBytes = 256 * kKiB;
};

}  // namespace odeon::hosting
