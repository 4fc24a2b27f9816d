#include "odeon/services/worlds/packed_world.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <utility>

#include "odeon/services/runner/limits.h"
#include "odeon/services/worlds/level_packing.h"
#include "odeon/services/worlds/world_text.h"
#include "odeon/worlds/encoding.h"

namespace odeon::hosting {
namespace {

constexpr std::string_view kMagic = "\x89odeon world 1\r\n";
constexpr size_t kDigestDigits = 2 * sizeof(World::Digest);
constexpr int64_t kPartOverheadBytes = 64;
constexpr int64_t kMostMemoryBytes = 2048 * kMiB;

std::string_view Take(std::string_view& rest, size_t size) {
  if (size > rest.size()) throw WorldError("the file is cut off");
  return std::exchange(rest, rest.substr(size)).substr(0, size);
}

uint32_t TakeNumber(std::string_view& rest) {
  return boost::endian::load_little_u32(
      reinterpret_cast<const uint8_t*>(Take(rest, sizeof(uint32_t)).data()));
}

std::string BytesOf(uint32_t number) {
  std::string bytes(sizeof number, '\0');
  boost::endian::store_little_u32(reinterpret_cast<uint8_t*>(bytes.data()), number);
  return bytes;
}

}  // namespace

WorldError WorldTooLarge(int64_t limit_bytes) {
  // NOLINTNEXTLINE(modernize-return-braced-init-list): the constructor is explicit.
  return WorldError(fmt::format("the world is over the limit of {} MiB, as files or unpacked",
                                limit_bytes / kMiB));
}

void PackedWorld::Add(uint32_t level, std::string part) {
  if (level == levels_.size() + 1) levels_.emplace_back();
  if (level == 0 || level != levels_.size()) throw WorldError("a world's levels are out of order");
  unpacked_bytes_ += UnpackedSize(part);
  bytes_ += std::ssize(part) + kPartOverheadBytes;
  if (std::max(bytes_, unpacked_bytes_) > limit_bytes_) throw WorldTooLarge(limit_bytes_);
  levels_.back().push_back(std::move(part));
}

std::shared_ptr<const World> PackedWorld::UnpackLevel(int level, const Cancelled& cancelled) const {
  size_t size = 0;
  for (const std::string& part : levels_.at(level)) size += UnpackedSize(part);
  std::string encoding;
  encoding.reserve(size);
  for (const std::string& part : levels_[level]) {
    ThrowIf(cancelled);
    UnpackOnto(part, encoding);
  }
  return std::make_shared<const World>(DecodeWorld(encoding));
}

Levels PackedWorld::Unpack(const Cancelled& cancelled) const {
  Levels levels;
  int64_t memory_bytes = 0;
  for (int level = 0; level < std::ssize(levels_); ++level) {
    memory_bytes += levels.emplace_back(UnpackLevel(level, cancelled))->bytes();
    if (memory_bytes > kMostMemoryBytes) {
      throw WorldError("the world is over the limit of 2 GiB of memory");
    }
  }
  if (OutlineOf(levels).digest != digest_) {
    throw WorldError("a world's bytes have been altered: they do not give its digest");
  }
  return levels;
}

std::string PackedWorld::FileHeader(const std::string& digest) {
  return std::string(kMagic) + digest;
}

std::string PackedWorld::InFile(uint32_t level, std::string_view part) {
  return (BytesOf(level) + BytesOf(part.size())).append(part);
}

bool PackedWorld::IsFile(std::string_view bytes) { return bytes.starts_with(kMagic); }

PackedWorld PackedWorld::OfFile(std::string_view bytes, int64_t limit_bytes) {
  Take(bytes, kMagic.size());
  PackedWorld world(std::string(Take(bytes, kDigestDigits)), limit_bytes);
  while (!bytes.empty()) {
    const uint32_t level = TakeNumber(bytes);
    const uint32_t size = TakeNumber(bytes);
    world.Add(level, std::string(Take(bytes, size)));
  }
  return world;
}

}  // namespace odeon::hosting
