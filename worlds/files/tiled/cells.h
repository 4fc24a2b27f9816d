#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "odeon/worlds/files/document.h"

namespace odeon::world_files {

// The rest of a cell's bits flip and turn the tile.
inline constexpr uint32_t kTileBits = 0x0fffffff;

// A rectangle of a tile layer: all of it, or one chunk of an infinite map's.
struct Patch {
  Element holder;
  Area area;
  std::vector<uint32_t> cells;
};

// Where a layer has cells, which are yet to be decoded. `stated` is the map's own size.
std::vector<Patch> FindPatches(Document& document, Element layer, const Area& stated, bool infinite,
                               Reading& reading);
void Decode(Document& document, Element layer, std::span<Patch> patches, Reading& reading);

// Grows `box`, which may begin as nothing, round the cells that have a tile.
void Enclose(const Patch& patch, std::optional<Area>& box);

// The layer's cells over all of `grid`.
std::vector<uint32_t> Assemble(std::vector<Patch> patches, const Area& grid, Reading& reading);

}  // namespace odeon::world_files
