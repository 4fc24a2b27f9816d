#pragma once

#include <cstdint>

namespace odeon::hosting {

inline constexpr int64_t kKiB = 1024;
inline constexpr int64_t kMiB = 1024 * kKiB;

// What a server refuses to go past.
struct Limits {
  int64_t message_bytes = 4 * kMiB;
  int64_t live_matches = 100'000;
  int64_t name_bytes = 128;
  int64_t metadata_write_bytes = 16 * kKiB;
  int64_t metadata_seat_bytes = 4 * kMiB;
  int64_t unsent_bytes = 16 * kMiB;

  // These are part of the protocol, and the same on every server.
  static constexpr int kCommandsInFrame = 16'384;
  static constexpr int kSeatsInRequest = 16'384;
  static constexpr int kItemsInPage = 1'000;
  static constexpr int kListedMoves = 4'096;
  static constexpr int kMetadataKeys = 64;
  // Shared evenly among a match's seats, since every view carries it.
  static constexpr int64_t kPublicMetadataBytes = 256 * kKiB;
};

}  // namespace odeon::hosting
