#include "odeon/engine/layout.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

namespace odeon {
namespace {

int CellsInRow(const AttributeSchema& attribute) { return attribute.length * attribute.width; }

// The null row included; the scene is in that row.
int RowsOf(const KindSchema& kind) { return kind.count + 1; }

// Moves the first `size` cells out of `packed`, if it has that many.
bool Take(std::span<const int32_t>& packed, size_t size, int32_t* into) {
  if (packed.size() < size) return false;
  std::copy_n(packed.begin(), size, into);
  packed = packed.subspan(size);
  return true;
}

}  // namespace

Layout::Layout() { AddCells(State::kHeaderSize); }

uint32_t Layout::Allocate(int64_t count) {
  const int64_t address = std::ssize(blank_);
  if (count > kMaxCells - address) throw RuleError("a state holds at most 67,108,864 cells");
  blank_.resize(address + count);
  return address;
}

void Layout::KeepWhole(uint32_t address, int64_t count) {
  if (whole_.empty() || whole_.back().address + whole_.back().size != address) {
    whole_.push_back({address, 0});
  }
  whole_.back().size += count;
}

uint32_t Layout::AddCells(int64_t count) {
  const uint32_t address = Allocate(count);
  KeepWhole(address, count);
  return address;
}

uint32_t Layout::AddDeck(int cards) {
  const uint32_t address = AddCells(cards + 1);
  decks_.push_back({address, static_cast<uint32_t>(cards)});
  return address;
}

int Layout::AddColumn(Column column, const KindSchema& owner) {
  AttributeSchema& attribute = column.attribute;
  const int64_t count = int64_t{RowsOf(owner)} * attribute.length * attribute.width;
  attribute.address = Allocate(count);
  const int64_t initial = std::clamp<int64_t>(0, attribute.domain.min, attribute.domain.max);
  for (int64_t cell = 0; cell < count; cell += attribute.width) {
    std::memcpy(&blank_[attribute.address + cell], &initial, attribute.width * sizeof(int32_t));
  }

  const int index = static_cast<int>(columns_.size());
  for (PoolColumns& each : pools_) {
    if (each.pool.id == attribute.kind) each.columns.push_back(index);
  }
  if (!owner.pooled && !column.derived) KeepWhole(attribute.address, count);
  if (!column.derived) viewed_.push_back(index);
  columns_.push_back(std::move(column));
  column_rows_.push_back(RowsOf(owner));
  return index;
}

void Layout::ShowHeaderCell(const char* name, State::Header cell) {
  const auto address_of = [&](int index) { return columns_[index].attribute.address; };
  viewed_.insert(std::ranges::upper_bound(viewed_, uint32_t{cell}, {}, address_of),
                 static_cast<int>(columns_.size()));
  columns_.push_back({.attribute = {.name = name,
                                    .domain = {.max = World::kMaxCells},
                                    .address = static_cast<uint32_t>(cell)},
                      .audience = kEveryone});
  column_rows_.push_back(1);
}

PoolLayout Layout::AddPool(int kind, const KindSchema& schema) {
  PoolLayout pool{kind, schema.count, Allocate(PoolLayout::kBits + schema.count / 32 + 1)};
  KeepWhole(pool.address + PoolLayout::kLastId, 1);
  pools_.push_back({pool, {}});
  const DomainSchema ids{.max = std::numeric_limits<int32_t>::max()};
  const int column = AddColumn(
      {.attribute = {.name = "id", .kind = kind, .domain = ids}, .audience = kEveryone}, schema);
  pools_.back().pool.id_address = columns_[column].attribute.address;
  return pools_.back().pool;
}

const PoolLayout* Layout::PoolOf(int kind) const {
  for (const PoolColumns& each : pools_) {
    if (each.pool.id == kind) return &each.pool;
  }
  return nullptr;
}

void Layout::MarkAlive(std::span<int32_t> cells, const PoolLayout& pool, int32_t row) {
  int32_t* header = &cells[pool.address];
  reinterpret_cast<uint32_t*>(header + PoolLayout::kBits)[row / 32] |= 1U << (row % 32);
  ++header[PoolLayout::kAlive];
  header[PoolLayout::kWordsInUse] = std::max(header[PoolLayout::kWordsInUse], row / 32 + 1);
}

void Layout::MarkDealt(std::span<int32_t> cells, uint32_t dealt_address, int32_t row) {
  if (row != 0) cells[dealt_address] += 1 - std::exchange(cells[dealt_address + row], 1);
}

void Layout::ResetRow(std::span<int32_t> cells, int kind, int32_t row) const {
  for (const PoolColumns& each : pools_) {
    if (each.pool.id != kind) continue;
    for (const int column : each.columns) {
      const AttributeSchema& attribute = columns_[column].attribute;
      std::copy_n(&blank_[attribute.address], CellsInRow(attribute),
                  &cells[attribute.AddressOf(row)]);
    }
  }
}

std::span<const int32_t> Layout::Pack(std::span<const int32_t> cells,
                                      std::vector<int32_t>& buffer) const {
  if (whole_.size() == 1 && pools_.empty()) return cells.first(whole_[0].size);
  buffer.clear();
  const auto append = [&](uint32_t address, size_t size) {
    const std::span<const int32_t> part = cells.subspan(address, size);
    buffer.insert(buffer.end(), part.begin(), part.end());
  };
  for (const Span& span : whole_) append(span.address, span.size);
  for (const auto& [pool, columns] : pools_) {
    for (const Entity being : Living<Entity>(&cells[pool.address])) {
      buffer.push_back(being.row);
      for (const int index : columns) {
        const Column& column = columns_[index];
        if (column.derived) continue;
        append(column.attribute.AddressOf(being.row), CellsInRow(column.attribute));
      }
    }
    buffer.push_back(0);
  }
  return buffer;
}

bool Layout::UnpackPool(const PoolColumns& each, std::span<const int32_t>& packed,
                        std::span<int32_t> cells) const {
  const PoolLayout& pool = each.pool;
  for (int32_t previous = 0, row = 0; Take(packed, 1, &row); previous = row) {
    if (row == 0) return true;
    if (row <= previous || row > pool.capacity) return false;
    MarkAlive(cells, pool, row);
    for (const int index : each.columns) {
      const AttributeSchema& attribute = columns_[index].attribute;
      if (columns_[index].derived) continue;
      if (!Take(packed, CellsInRow(attribute), &cells[attribute.AddressOf(row)])) return false;
    }
    const int32_t id = cells[pool.id_address + row];
    if (id < 1 || id > cells[pool.address + PoolLayout::kLastId]) return false;
  }
  return false;
}

std::optional<std::vector<int32_t>> Layout::Unpack(std::span<const int32_t> packed) const {
  std::vector<int32_t> cells = blank_;
  for (const Span& span : whole_) {
    if (!Take(packed, span.size, &cells[span.address])) return std::nullopt;
  }
  for (const PoolColumns& each : pools_) {
    if (!UnpackPool(each, packed, cells)) return std::nullopt;
  }
  if (!packed.empty() || !IsSound(cells)) return std::nullopt;
  return cells;
}

bool Layout::IsSound(std::span<const int32_t> cells) const {
  for (size_t index = 0; index < columns_.size(); ++index) {
    if (!InRange(cells, columns_[index], column_rows_[index])) return false;
  }
  const auto counts_from_zero = [&](const PoolColumns& each) {
    return cells[each.pool.address + PoolLayout::kLastId] >= 0;
  };
  const auto adds_up = [&](const Span& deck) {
    const std::span<const int32_t> flags = cells.subspan(deck.address + 1, deck.size);
    const int64_t dealt = std::ranges::count(flags, 1);
    return dealt == cells[deck.address] && dealt + std::ranges::count(flags, 0) == deck.size;
  };
  return std::ranges::all_of(pools_, counts_from_zero) && std::ranges::all_of(decks_, adds_up);
}

bool Layout::InRange(std::span<const int32_t> cells, const Column& column, int rows) {
  const AttributeSchema& attribute = column.attribute;
  for (uint32_t at = attribute.address; at < attribute.AddressOf(rows); at += attribute.width) {
    int64_t value = cells[at];
    if (attribute.domain.wide) std::memcpy(&value, &cells[at], sizeof value);
    if (value < attribute.domain.min || value > attribute.domain.max) return false;
  }
  return true;
}

}  // namespace odeon
