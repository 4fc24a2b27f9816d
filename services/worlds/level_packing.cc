#include "odeon/services/worlds/level_packing.h"

#include <zstd.h>

#include <algorithm>
#include <new>

#include "odeon/services/runner/limits.h"
#include "odeon/services/worlds/world_text.h"
#include "odeon/worlds/encoding.h"

namespace odeon::hosting {
namespace {

constexpr size_t kPartBytes = 256 * kKiB;
constexpr const char* kAltered = "a world's bytes have been altered";

std::string Compressed(std::string_view bytes) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  // There is room for any input, so only memory can have failed.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return packed.substr(0, size);
}

}  // namespace

v1::Level Measure(const World& level, int number) {
  const WorldParts& parts = level.parts();
  v1::Level measures;
  measures.set_number(number);
  measures.set_digest(DigestText(level.digest()));
  measures.set_title(AsUtf8(parts.title));
  measures.set_width(parts.width);
  measures.set_height(parts.height);
  measures.set_wraps(parts.wraps);
  measures.set_passable(level.passable());
  for (const Layer& layer : parts.layers) {
    v1::Level::Layer& each = *measures.add_layers();
    each.set_name(AsUtf8(layer.name));
    each.set_cells(layer.cells.size() - std::ranges::count(layer.cells, 0U));
  }
  measures.set_objects(parts.objects.size());
  measures.set_nodes(parts.nodes.size());
  measures.set_edges(parts.edges.size());
  measures.set_memory_bytes(level.bytes());
  EncodeWorld(parts, [&](std::string_view bytes) {
    measures.set_encoded_bytes(measures.encoded_bytes() + bytes.size());
  });
  return measures;
}

void PackLevel(const World& level, const std::function<void(std::string, int64_t)>& write) {
  EncodeWorld(level.parts(), [&](std::string_view bytes) {
    for (size_t at = 0; at < bytes.size(); at += kPartBytes) {
      const std::string_view part = bytes.substr(at, kPartBytes);
      write(Compressed(part), std::ssize(part));
    }
  });
}

int64_t UnpackedSize(std::string_view part) {
  // Its codes for errors are larger too.
  const uint64_t size = ZSTD_getFrameContentSize(part.data(), part.size());
  if (size == 0 || size > kPartBytes) throw WorldError(kAltered);
  return static_cast<int64_t>(size);
}

void UnpackOnto(std::string_view part, std::string& encoding) {
  const size_t size = UnpackedSize(part);
  const size_t start = encoding.size();
  encoding.resize(start + size);
  if (ZSTD_decompress(&encoding[start], size, part.data(), part.size()) != size) {
    throw WorldError(kAltered);
  }
}

}  // namespace odeon::hosting
