#include "odeon/worlds/world.h"

#include <sodium.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

namespace odeon {

static_assert(std::endian::native == std::endian::little, "digests hash integers as they lie");

Area Area::Around(Place centre, int radius) {
  return {centre.x - radius, centre.y - radius, centre.x + radius + 1, centre.y + radius + 1};
}

Area Area::Within(const Area& other) const {
  return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
          std::min(bottom, other.bottom)};
}

World::World(int width, int height, std::vector<Tile> tiles)
    : width_(width), height_(height), tiles_(std::move(tiles)) {
  const int64_t cells = int64_t{width} * height;
  if (width < 1 || height < 1 || cells > kMaxCells || cells != std::ssize(tiles_)) {
    throw std::invalid_argument("a world needs one tile for each of its 1 to 67,108,864 cells");
  }
  const std::array<int32_t, 2> size = {width, height};
  crypto_generichash_state hash;
  crypto_generichash_init(&hash, nullptr, 0, digest_.size());
  crypto_generichash_update(&hash, reinterpret_cast<const uint8_t*>(size.data()), sizeof size);
  crypto_generichash_update(&hash, reinterpret_cast<const uint8_t*>(tiles_.data()),
                            tiles_.size() * sizeof(Tile));
  crypto_generichash_final(&hash, digest_.data(), digest_.size());
}

}  // namespace odeon
