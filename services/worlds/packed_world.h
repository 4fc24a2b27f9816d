#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/worlds/outline.h"

namespace odeon::hosting {

// The parts of a world that came from elsewhere, and are not trusted. Its calls throw WorldError.
class PackedWorld {
 public:
  // `digest` is what it is said to have. `limit_bytes` holds for its levels' encodings.
  PackedWorld(std::string digest, int64_t limit_bytes)
      : digest_(std::move(digest)), limit_bytes_(limit_bytes) {}

  // Levels count from 1, and come in order.
  void Add(uint32_t level, std::string part);
  // What it takes in memory.
  int64_t bytes() const { return bytes_; }

  // Checks the digest.
  Levels Unpack(const Cancelled& cancelled = {}) const;
  // Counted from 0.
  std::shared_ptr<const World> UnpackLevel(int level, const Cancelled& cancelled) const;

  // A world's file is the header, and then each part as this gives it.
  static std::string FileHeader(const std::string& digest);
  static std::string InFile(uint32_t level, std::string_view part);
  static bool IsFile(std::string_view bytes);
  static PackedWorld OfFile(std::string_view bytes, int64_t limit_bytes);

 private:
  std::string digest_;
  int64_t limit_bytes_;
  int64_t bytes_ = 0;
  int64_t unpacked_bytes_ = 0;
  std::vector<std::vector<std::string>> levels_;
};

WorldError WorldTooLarge(int64_t limit_bytes);

}  // namespace odeon::hosting
