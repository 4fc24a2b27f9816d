#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "odeon/engine/kind.h"
#include "odeon/engine/schema.h"
#include "odeon/engine/state.h"

namespace odeon {

// An attribute's cells, and who sees them.
struct Column {
  AttributeSchema attribute;
  // With kActor or kTeam and no actor, each row's own actor is meant.
  Audience audience = kNobody;
  // If set, it decides in place of `audience`.
  std::function<bool(const State&, Actor viewer, int32_t row)> shown;
  // Rebuilt on restoring, and never saved, digested or viewed.
  bool derived = false;
};

// Where each thing lies among a state's cells. Cells are handed out in the order of declaration.
class Layout {
 public:
  static constexpr int64_t kMaxCells = int64_t{1} << 26;

  Layout();

  // Cells that start at 0 and that nobody sees. Returns the address of the first.
  uint32_t AddCells(int64_t count);
  // The cells of Deck::dealt_address.
  uint32_t AddDeck(int cards);
  // Gives the column its address and returns its index.
  int AddColumn(Column column, const KindSchema& owner);
  // A column over cells that State::Header provides.
  void ShowHeaderCell(const char* name, State::Header cell);
  PoolLayout AddPool(int kind, const KindSchema& schema);

  const std::vector<Column>& columns() const { return columns_; }
  // The indexes of those that are not derived, by rising address.
  const std::vector<int>& viewed() const { return viewed_; }
  // Null unless the kind is a pool.
  const PoolLayout* PoolOf(int kind) const;
  // The cells before any impact.
  const std::vector<int32_t>& blank() const { return blank_; }

  static void MarkAlive(std::span<int32_t> cells, const PoolLayout& pool, int32_t row);
  // Does nothing for null, or for a card that has been dealt.
  static void MarkDealt(std::span<int32_t> cells, uint32_t dealt_address, int32_t row);
  void ResetRow(std::span<int32_t> cells, int kind, int32_t row) const;

  // The cells that matter, in a size that follows what is alive. The result lies in `cells` or in
  // `buffer`.
  std::span<const int32_t> Pack(std::span<const int32_t> cells, std::vector<int32_t>& buffer) const;
  // Nothing unless `packed` has the shape of Pack's result, with each attribute in its range.
  std::optional<std::vector<int32_t>> Unpack(std::span<const int32_t> packed) const;

 private:
  struct Span {
    uint32_t address;
    uint32_t size;
  };
  struct PoolColumns {
    PoolLayout pool;
    std::vector<int> columns;
  };

  uint32_t Allocate(int64_t count);
  void KeepWhole(uint32_t address, int64_t count);
  bool UnpackPool(const PoolColumns& each, std::span<const int32_t>& packed,
                  std::span<int32_t> cells) const;
  bool IsSound(std::span<const int32_t> cells) const;
  static bool InRange(std::span<const int32_t> cells, const Column& column, int rows);

  std::vector<int32_t> blank_;
  std::vector<Column> columns_;
  std::vector<int> column_rows_;
  std::vector<int> viewed_;
  std::vector<Span> whole_;  // What is packed as it stands.
  std::vector<PoolColumns> pools_;
  std::vector<Span> decks_;  // The size is the number of cards.
};

}  // namespace odeon
