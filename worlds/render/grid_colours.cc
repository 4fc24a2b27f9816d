#include "odeon/worlds/render/grid_colours.h"

#include <algorithm>
#include <array>
#include <span>

namespace odeon::render {
namespace {

// Of floor, wall, water, tree and void.
constexpr std::array<Colour, 5> kGround = {
    {{232, 224, 205}, {70, 77, 94}, {92, 152, 204}, {74, 128, 84}, kPaper}};
constexpr std::array<Colour, 3> kSea = {{{18, 48, 98}, {38, 96, 158}, {104, 172, 208}}};
constexpr std::array<Colour, 7> kLand = {{{214, 205, 150},
                                          {124, 172, 92},
                                          {84, 140, 76},
                                          {122, 132, 84},
                                          {142, 122, 96},
                                          {150, 134, 118},
                                          {160, 150, 140}}};
constexpr std::array<Colour, 3> kResources = {{{250, 210, 60}, {20, 80, 44}, {204, 72, 48}}};
constexpr Colour kRock{176, 176, 184};
constexpr Colour kWhite{255, 255, 255};

// The bits of a Tiled tile above these only turn it.
constexpr uint32_t kTileBits = 0x0fff'ffff;
constexpr uint32_t kPaletteSize = 1021;

Colour Along(std::span<const Colour> ramp, double share) {
  const double position = std::clamp(share, 0.0, 1.0) * static_cast<double>(ramp.size() - 1);
  const size_t before = std::min(static_cast<size_t>(position), ramp.size() - 2);
  return Mix(ramp[before], ramp[before + 1], position - static_cast<double>(before));
}

}  // namespace

GridColours::GridColours(const World& world) : world_(world) {
  const WorldParts& parts = world.parts();
  for (const Layer& layer : parts.layers) {
    // In a map with tilesets a layer of any name holds tiles.
    if (parts.tilesets.empty() && layer.name == "height") {
      heights_ = &layer;
    } else if (parts.tilesets.empty() && layer.name == "resources") {
      resources_ = &layer;
    } else {
      painted_.push_back(&layer);
    }
  }
  for (uint32_t tile = 0; tile < kPaletteSize; ++tile) palette_.push_back(ColourOfNumber(tile));
  if (heights_ == nullptr) return;
  const std::vector<uint32_t>& heights = heights_->cells;
  lowest_ = shore_ = std::ranges::min(heights);
  highest_ = std::ranges::max(heights);
  double slopes = 0;
  for (size_t cell = 0; cell < heights.size(); ++cell) {
    if (parts.tiles[cell] == kWater) shore_ = std::max<double>(shore_, heights[cell]);
    if (cell > 0) slopes += std::abs(static_cast<double>(heights[cell]) - heights[cell - 1]);
  }
  usual_slope_ = std::max(slopes / static_cast<double>(heights.size()), 0.01);
}

// Tinted by height, and lit from the top left.
Colour GridColours::Relief(Place at) const {
  const auto height_at = [&](Place place) -> double {
    const Place on =
        world_.parts().wraps || world_.area().Contains(place) ? world_.area().Wrap(place) : at;
    return heights_->cells[on.y * world_.width() + on.x];
  };
  const double height = height_at(at);
  const Tile tile = world_.At(at);
  if (tile == kWater) return Along(kSea, (height - lowest_) / std::max(shore_ - lowest_, 1.0));
  const double share = (height - shore_) / std::max(highest_ - shore_, 1.0);
  Colour colour = tile == kWall ? Mix(kRock, kWhite, 2.5 * share - 1.2) : Along(kLand, share);
  if (tile == kTree) colour = kGround[kTree];
  const double light = (height_at(at + Place{1, 1}) - height_at(at - Place{1, 1})) / usual_slope_;
  return Mix(colour, light > 0 ? kWhite : kInk, std::min(std::abs(light) * 0.035, 0.35));
}

Colour GridColours::At(Place at) const {
  if (!world_.area().Contains(at)) return kPaper;
  const size_t cell = static_cast<size_t>(at.y) * world_.width() + at.x;
  const Tile tile = std::min(world_.parts().tiles[cell], kVoid);
  Colour colour = heights_ != nullptr && tile != kVoid ? Relief(at) : kGround[tile];
  if (resources_ != nullptr && resources_->cells[cell] != 0) {
    colour = Mix(colour, kResources[(resources_->cells[cell] - 1) % kResources.size()], 0.85);
  }
  for (const Layer* layer : painted_) {
    const uint32_t number = layer->cells[cell] & kTileBits;
    if (number == 0) continue;
    // What cannot be passed stays plain to see under any tile.
    const bool blocks = tile != kFloor && tile != kVoid;
    colour = Mix(colour, palette_[number % kPaletteSize], blocks ? 0.2 : 0.75);
  }
  return colour;
}

}  // namespace odeon::render
