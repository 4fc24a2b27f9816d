#include "odeon/engine/view.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <tuple>

#include "odeon/engine/state.h"

namespace odeon {
namespace {

template <class Entry>
auto KeyOf(const Entry& entry) {
  return std::tuple<const Subject&, std::string_view>(entry.subject, entry.key);
}

// Walks two lists sorted by `key` together. `visit` gets null for the side that lacks an item.
template <class List, class Key, class Visit>
void Merge(const List& before, const List& after, Key key, Visit visit) {
  auto a = before.begin();
  auto b = after.begin();
  while (a != before.end() && b != after.end()) {
    if (key(*a) == key(*b)) {
      visit(&*a++, &*b++);
    } else if (key(*a) < key(*b)) {
      visit(&*a++, nullptr);
    } else {
      visit(nullptr, &*b++);
    }
  }
  while (a != before.end()) visit(&*a++, nullptr);
  while (b != after.end()) visit(nullptr, &*b++);
}

uint32_t AddressOf(const Cell& cell) { return cell.address; }

}  // namespace

void ViewChange::Clear() {
  cells.clear();
  hidden.clear();
  metadata.clear();
}

std::span<const Cell> View::CellsFrom(uint32_t address) const {
  return {std::ranges::lower_bound(cells_, address, {}, &Cell::address), cells_.end()};
}

std::optional<int64_t> View::Get(std::string_view kind, std::string_view attribute, int row,
                                 int element) const {
  const std::optional<int> id = schema_->FindKind(kind);
  const AttributeSchema* found = id ? schema_->FindAttribute(*id, attribute) : nullptr;
  if (found == nullptr) {
    throw std::invalid_argument(fmt::format("{} has no {}.{}", schema_->name, kind, attribute));
  }
  return Get(*found, row, element);
}

std::optional<int64_t> View::Get(const AttributeSchema& attribute, int row, int element) const {
  if (row < 0 || row > schema_->kinds[attribute.kind].count || element < 0 ||
      element >= attribute.length) {
    return std::nullopt;
  }
  const uint32_t address = attribute.AddressOf(row, element);
  const std::span<const Cell> from = CellsFrom(address);
  if (from.size() < (attribute.domain.wide ? 2 : 1) || from[0].address != address) {
    return std::nullopt;
  }
  if (!attribute.domain.wide) return from[0].value;
  return int64_t{from[1].value} * (int64_t{1} << 32U) + static_cast<uint32_t>(from[0].value);
}

std::vector<int> View::Rows(int kind) const {
  std::vector<int> rows;
  for (const AttributeSchema& attribute : schema_->attributes) {
    if (attribute.kind != kind) continue;
    const uint32_t end = attribute.AddressOf(schema_->kinds[kind].count + 1);
    for (const Cell& cell : CellsFrom(attribute.address)) {
      if (cell.address >= end) break;
      rows.push_back(static_cast<int>(cell.address - attribute.address) /
                     (attribute.length * attribute.width));
    }
  }
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

std::vector<std::pair<Place, Tile>> View::Terrain() const {
  std::vector<std::pair<Place, Tile>> tiles;
  const std::span<const Cell> cells = CellsFrom(schema_->terrain_address);
  if (cells.empty()) return tiles;
  const int width = std::max(1, static_cast<int>(Get("scene", "world_width").value_or(1)));
  for (const Cell& cell : cells) {
    const auto offset = static_cast<int>(cell.address - schema_->terrain_address);
    tiles.emplace_back(Place{offset % width, offset / width}, cell.value);
  }
  return tiles;
}

std::optional<Tile> View::TileAt(Place at) const {
  // The first attribute of a game with worlds is the world's width.
  if (cells_.empty() || cells_[0].address != State::kWorldWidth) return std::nullopt;
  const int width = cells_[0].value;
  if (at.x < 0 || at.x >= width || at.y < 0) return std::nullopt;
  const int64_t address = schema_->terrain_address + int64_t{at.y} * width + at.x;
  const std::span<const Cell> from = CellsFrom(static_cast<uint32_t>(address));
  if (from.empty() || from[0].address != address) return std::nullopt;
  return static_cast<Tile>(from[0].value);
}

std::string_view View::MetadataOf(const Subject& subject, std::string_view key) const {
  const std::tuple<const Subject&, std::string_view> wanted(subject, key);
  const auto note = std::ranges::lower_bound(notes_, wanted, {}, KeyOf<Note>);
  if (note != notes_.end() && KeyOf(*note) == wanted) return *note->value;
  const Subject whole_kind{subject.type, subject.index};
  for (const Metadata& declared : schema_->metadata) {
    if (declared.key == key && (declared.subject == subject || declared.subject == whole_kind)) {
      return declared.value;
    }
  }
  return {};
}

void View::ChangeTo(const View& next, ViewChange& change) const {
  change.Clear();
  if (cells_.empty() && next.notes_.empty() && notes_.empty()) {
    change.cells = next.cells_;
    return;
  }
  // Most steps change a few values and no address, so blocks that are the same are passed over.
  constexpr size_t kBlock = 8;
  std::span<const Cell> old_cells = cells_;
  std::span<const Cell> new_cells = next.cells_;
  while (std::min(old_cells.size(), new_cells.size()) >= kBlock) {
    if (std::memcmp(old_cells.data(), new_cells.data(), kBlock * sizeof(Cell)) != 0) {
      if (!std::ranges::equal(old_cells.first(kBlock), new_cells.first(kBlock), {}, &Cell::address,
                              &Cell::address))
        break;
      for (size_t i = 0; i < kBlock; ++i) {
        if (old_cells[i].value != new_cells[i].value) change.cells.push_back(new_cells[i]);
      }
    }
    old_cells = old_cells.subspan(kBlock);
    new_cells = new_cells.subspan(kBlock);
  }
  Merge(old_cells, new_cells, AddressOf, [&](const Cell* before, const Cell* after) {
    if (after == nullptr) {
      change.hidden.push_back(before->address);
    } else if (before == nullptr || before->value != after->value) {
      change.cells.push_back(*after);
    }
  });
  Merge(notes_, next.notes_, KeyOf<Note>, [&](const Note* before, const Note* after) {
    if (after == nullptr) {
      change.metadata.push_back({before->subject, before->key, ""});
    } else if (before == nullptr ||
               (before->value != after->value && *before->value != *after->value)) {
      change.metadata.push_back({after->subject, after->key, *after->value});
    }
  });
}

void View::ApplyCells(const ViewChange& change) {
  if (cells_.empty()) {
    cells_ = change.cells;
    return;
  }
  bool same_addresses = change.hidden.empty();
  for (auto cell = change.cells.begin(); same_addresses && cell != change.cells.end(); ++cell) {
    const auto found = std::ranges::lower_bound(cells_, cell->address, {}, &Cell::address);
    same_addresses = found != cells_.end() && found->address == cell->address;
    if (same_addresses) found->value = cell->value;
  }
  if (same_addresses) return;

  std::vector<Cell> merged;
  merged.reserve(cells_.size() + change.cells.size());
  Merge(cells_, change.cells, AddressOf, [&](const Cell* before, const Cell* after) {
    if (after != nullptr) {
      merged.push_back(*after);
    } else if (!std::ranges::binary_search(change.hidden, before->address)) {
      merged.push_back(*before);
    }
  });
  cells_ = std::move(merged);
}

void View::Apply(const ViewChange& change) {
  ApplyCells(change);
  for (const Metadata& written : change.metadata) {
    auto note = std::ranges::lower_bound(notes_, KeyOf(written), {}, KeyOf<Note>);
    if (note != notes_.end() && KeyOf(*note) == KeyOf(written)) note = notes_.erase(note);
    if (written.value.empty()) continue;
    notes_.insert(
        note, {written.subject, written.key, std::make_shared<const std::string>(written.value)});
  }
}

bool operator==(const View& a, const View& b) {
  ViewChange change;
  a.ChangeTo(b, change);
  return change.empty();
}

}  // namespace odeon
