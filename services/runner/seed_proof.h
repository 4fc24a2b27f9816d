#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "odeon/log/v1/log.pb.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {

// Binds a server to a match's seed, and tells nothing of it.
struct Commitment {
  static Commitment Of(const log::v1::Start& start);

  // 64 hexadecimal digits.
  std::string text() const;

  std::array<uint8_t, 32> hash{};
};

v1::SeedProof ProofOf(const log::v1::Start& start);

}  // namespace odeon::hosting
