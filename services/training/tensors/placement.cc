#include "odeon/services/training/tensors/placement.h"

#include <algorithm>

#include "odeon/engine/state.h"
#include "odeon/services/training/tensors/map.h"

namespace odeon::tensors {
namespace {

// Of the places in a window that a cell of a wrapping world could have, the nearest to its centre.
int64_t Wrapped(int64_t at, int64_t window, int64_t world) {
  const int64_t first = window / 2 - world / 2;
  return first + ((at - first) % world + world) % world;
}

}  // namespace

std::span<const Cell> CellsOf(std::span<const Cell> cells, const AttributeSchema& attribute,
                              int rows) {
  const auto first = std::ranges::lower_bound(cells, attribute.address, {}, &Cell::address);
  return {first, std::ranges::lower_bound(first, cells.end(), attribute.AddressOf(rows + 1), {},
                                          &Cell::address)};
}

std::optional<int32_t> ValueAt(std::span<const Cell> cells, uint32_t address) {
  const auto found = std::ranges::lower_bound(cells, address, {}, &Cell::address);
  if (found == cells.end() || found->address != address) return std::nullopt;
  return found->value;
}

Placement::Placement(const Schema& schema, const v1::Map& map)
    : width_(map.width()),
      height_(map.height()),
      cell_(static_cast<int64_t>(map.cell())),
      kinds_(schema.kinds.size()) {
  for (int kind = 0; kind < std::ssize(kinds_); ++kind) {
    if (const std::optional<Coordinates> at = CoordinatesOf(schema, kind)) {
      kinds_[kind] = {schema.attributes[at->x], schema.attributes[at->y], schema.kinds[kind].count};
    }
  }
  if (map.has_body()) body_ = schema.attributes[map.body()];
  if (const AttributeSchema* wraps = schema.FindAttribute(Schema::kSceneKind, "wraps")) {
    wraps_address_ = wraps->address;
  }
}

int64_t Placement::CellAt(const AttributeSchema& coordinate, int32_t value) const {
  const int64_t whole = value >> coordinate.domain.fraction_bits;
  return whole / cell_ - (whole % cell_ < 0 ? 1 : 0);
}

std::optional<Placement::Frame> Placement::FrameOf(int seat, std::span<const Cell> cells) const {
  if (!body_) return Frame();
  int kind = Schema::kActorKind;
  int32_t row = seat + 1;
  if (body_->domain.type == DomainSchema::Type::kLink) {
    kind = body_->domain.kind;
    row = ValueAt(cells, body_->AddressOf(row)).value_or(0);
  }
  const Located& located = kinds_[kind];
  const std::optional<int32_t> x = ValueAt(cells, located.x.AddressOf(row));
  const std::optional<int32_t> y = ValueAt(cells, located.y.AddressOf(row));
  if (!x || !y) return std::nullopt;
  Frame frame{CellAt(located.x, *x) - width_ / 2, CellAt(located.y, *y) - height_ / 2};
  if (wraps_address_ && ValueAt(cells, *wraps_address_).value_or(0) != 0) {
    frame.wrap_width = ValueAt(cells, State::kWorldWidth).value_or(0);
    frame.wrap_height = ValueAt(cells, State::kWorldHeight).value_or(0);
  }
  return frame;
}

int32_t Placement::SpotOf(const Frame& frame, int64_t x, int64_t y) const {
  x -= frame.left;
  y -= frame.top;
  if (frame.wrap_width > 0) x = Wrapped(x, width_, frame.wrap_width);
  if (frame.wrap_height > 0) y = Wrapped(y, height_, frame.wrap_height);
  if (x < 0 || x >= width_ || y < 0 || y >= height_) return kNowhere;
  return static_cast<int32_t>(y * width_ + x);
}

void Placement::FindSpots(const Frame& frame, int kind, std::span<const Cell> cells,
                          std::vector<int32_t>& spots) const {
  const auto& [x, y, rows] = kinds_[kind];
  spots.assign(rows + 1, kNowhere);
  const std::span<const Cell> ys = CellsOf(cells, y, rows);
  auto down = ys.begin();
  for (const Cell across : CellsOf(cells, x, rows)) {
    const uint32_t row = across.address - x.address;
    while (down != ys.end() && down->address < y.address + row) ++down;
    if (down == ys.end() || down->address != y.address + row) continue;
    spots[row] = SpotOf(frame, CellAt(x, across.value), CellAt(y, down->value));
  }
}

}  // namespace odeon::tensors
