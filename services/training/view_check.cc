#include "odeon/services/training/view_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace odeon::training {
namespace {

// What is wrong, if anything.
using Fault = std::optional<std::string>;

int32_t CellAt(const View& view, uint32_t address) {
  const auto cell = std::ranges::lower_bound(view.cells(), address, {}, &Cell::address);
  return cell != view.cells().end() && cell->address == address ? cell->value : 0;
}

bool IsAlive(const Game& game, const View& view, int kind, int64_t row) {
  const PoolLayout* pool = game.rules().layout.PoolOf(kind);
  return pool == nullptr || CellAt(view, pool->id_address + static_cast<uint32_t>(row)) > 0;
}

std::string NameOf(const Schema& schema, const AttributeSchema& attribute, int row) {
  return fmt::format("{}.{}{}", schema.kinds[attribute.kind].name, attribute.name,
                     row == 0 ? "" : fmt::format(" of row {}", row));
}

// Checks the value that `cells` begin with, and moves past it.
Fault CheckValue(const Game& game, const View& view, std::span<const Cell>& cells) {
  const Schema& schema = game.schema();
  const uint32_t address = cells[0].address;
  const auto stray = [&] { return fmt::format("no value has the address {}", address); };
  const auto after =
      std::ranges::upper_bound(schema.attributes, address, {}, &AttributeSchema::address);
  if (after == schema.attributes.begin()) return stray();
  const AttributeSchema& attribute = *std::prev(after);
  const int rows = schema.kinds[attribute.kind].count;
  const int offset = static_cast<int>(address - attribute.address);
  const int row = offset / (attribute.length * attribute.width);
  if (offset % attribute.width != 0 || row > rows ||
      (row == 0 && attribute.kind != Schema::kSceneKind)) {
    return stray();
  }

  const DomainSchema& domain = attribute.domain;
  const auto name = [&] { return NameOf(schema, attribute, row); };
  if (domain.wide && (cells.size() < 2 || cells[1].address != address + 1)) {
    return name() + " lacks its high half";
  }
  const int64_t value = *view.Get(attribute, row, offset / attribute.width % attribute.length);
  cells = cells.subspan(domain.wide ? 2 : 1);
  if (value < domain.min || value > domain.max) {
    return fmt::format("{} is {}, outside its range of {} to {}", name(), value, domain.min,
                       domain.max);
  }
  if (!IsAlive(game, view, attribute.kind, row)) return name() + " is of a being without an id";
  if (domain.type == DomainSchema::Type::kLink && value != 0 &&
      !IsAlive(game, view, domain.kind, value)) {
    return name() + " links to a being that is not in view";
  }
  return std::nullopt;
}

Fault CheckPublicValues(const Game& game, const View& view) {
  const Layout& layout = game.rules().layout;
  for (const int index : layout.viewed()) {
    const Column& column = layout.columns()[index];
    if (column.audience != kEveryone || column.shown) continue;
    const AttributeSchema& attribute = column.attribute;
    const int rows = game.schema().kinds[attribute.kind].count;
    for (int row = attribute.kind == Schema::kSceneKind ? 0 : 1; row <= rows; ++row) {
      if (!IsAlive(game, view, attribute.kind, row)) continue;
      for (int element = 0; element < attribute.length; ++element) {
        if (view.Get(attribute, row, element)) continue;
        return NameOf(game.schema(), attribute, row) + " is missing";
      }
    }
  }
  return std::nullopt;
}

Fault CheckIds(const Game& game, const View& view) {
  for (int kind = 0; kind < std::ssize(game.schema().kinds); ++kind) {
    const PoolLayout* pool = game.rules().layout.PoolOf(kind);
    if (pool == nullptr) continue;
    std::set<int32_t> ids;
    for (const int row : view.Rows(kind)) {
      const int32_t id = CellAt(view, pool->id_address + row);
      if (ids.insert(id).second) continue;
      return fmt::format("more than one {} has the id {}", game.schema().kinds[kind].name, id);
    }
  }
  return std::nullopt;
}

Fault CheckWorld(const Schema& schema, const View& view, std::span<const Cell> terrain) {
  const int32_t width = CellAt(view, State::kWorldWidth);
  const int32_t height = CellAt(view, State::kWorldHeight);
  if (TilesOf(view) > World::kMaxCells || (width == 0) != (height == 0)) {
    return fmt::format("no world is {} by {}", width, height);
  }
  const auto fits = [&](State::Header low, State::Header high, int32_t size) {
    return CellAt(view, low) <= CellAt(view, high) && CellAt(view, high) <= size;
  };
  if (!fits(State::kLeft, State::kRight, width) || !fits(State::kTop, State::kBottom, height)) {
    return "its bounds are no area of its world";
  }
  for (const auto [address, tile] : terrain) {
    if (address - schema.terrain_address >= TilesOf(view)) {
      return fmt::format("no value has the address {}", address);
    }
    if (tile != kUnseen && (tile < kFloor || tile > kVoid)) {
      return fmt::format("{} at the address {} is no tile", tile, address);
    }
  }
  return std::nullopt;
}

Fault Check(const Game& game, const View& view) {
  std::span<const Cell> cells = view.cells();
  while (!cells.empty() && cells[0].address < game.schema().terrain_address) {
    if (Fault fault = CheckValue(game, view, cells)) return fault;
  }
  if (Fault fault = CheckPublicValues(game, view)) return fault;
  if (Fault fault = CheckIds(game, view)) return fault;
  return CheckWorld(game.schema(), view, cells);
}

}  // namespace

absl::StatusOr<View> CheckedView(const Game& game, std::span<const Cell> cells) {
  View view(game.schema());
  Fault fault = "its addresses must rise";
  if (std::ranges::adjacent_find(cells, std::greater_equal(), &Cell::address) == cells.end()) {
    view.Apply({.cells = {cells.begin(), cells.end()}});
    fault = Check(game, view);
  }
  if (!fault) return view;
  return absl::InvalidArgumentError(
      fmt::format("this is no view of {} with these settings: {}", game.schema().name, *fault));
}

int64_t TilesOf(const View& view) {
  return int64_t{CellAt(view, State::kWorldWidth)} * CellAt(view, State::kWorldHeight);
}

}  // namespace odeon::training
