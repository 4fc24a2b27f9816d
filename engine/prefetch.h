#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace odeon {

// Hints that the first of these bytes will soon be read.
inline void Prefetch(std::span<const std::byte> bytes) {
  constexpr size_t kLineBytes = 64;
  constexpr size_t kMaxBytes = 12 * kLineBytes;
  for (size_t at = 0; at < std::min(bytes.size(), kMaxBytes); at += kLineBytes) {
    __builtin_prefetch(&bytes[at]);
    // GCC drops a loop that does nothing but prefetch.
    asm volatile("");
  }
}

}  // namespace odeon
