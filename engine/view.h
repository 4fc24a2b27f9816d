#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/happenings.h"
#include "odeon/engine/schema.h"
#include "odeon/worlds/world.h"

namespace odeon {

// A visible cell, at the address that the schema gives it.
struct Cell {
  uint32_t address = 0;
  int32_t value = 0;

  friend auto operator<=>(Cell, Cell) = default;
};

// The difference between two views of one viewer. Each list is sorted.
struct ViewChange {
  std::vector<Cell> cells;
  std::vector<uint32_t> hidden;
  std::vector<Metadata> metadata;

  bool empty() const { return cells.empty() && hidden.empty() && metadata.empty(); }
  void Clear();
};

// What one viewer sees of a state. It holds visible cells only, so it costs what is seen. It
// borrows its schema.
class View {
 public:
  struct Note {
    Subject subject;
    std::string key;
    std::shared_ptr<const std::string> value;
  };

  explicit View(const Schema& schema) : schema_(&schema) {}

  const Schema& schema() const { return *schema_; }

  // An attribute's value, or nothing where it is hidden. Rows count from 1; the scene has row 0. An
  // unknown name throws std::invalid_argument.
  std::optional<int64_t> Get(std::string_view kind, std::string_view attribute, int row = 0,
                             int element = 0) const;
  std::optional<int64_t> Get(const AttributeSchema& attribute, int row, int element = 0) const;
  // The rows of a kind that have a visible value, rising.
  std::vector<int> Rows(int kind) const;
  // The visible tiles of the world, in reading order.
  std::vector<std::pair<Place, Tile>> Terrain() const;
  std::optional<Tile> TileAt(Place at) const;
  // Empty if there is none. Metadata declared with the game counts too.
  std::string_view MetadataOf(const Subject& subject, std::string_view key) const;

  // By address, and by subject and key.
  std::span<const Cell> cells() const { return cells_; }
  std::span<const Note> notes() const { return notes_; }

  // Replaces `change` with what turns this view into `next`.
  void ChangeTo(const View& next, ViewChange& change) const;
  void Apply(const ViewChange& change);

  friend bool operator==(const View& a, const View& b);

 private:
  friend class Viewer;

  std::span<const Cell> CellsFrom(uint32_t address) const;
  void ApplyCells(const ViewChange& change);

  const Schema* schema_;
  std::vector<Cell> cells_;
  std::vector<Note> notes_;
};

// All that a viewer learns from one step.
struct Observation {
  ViewChange change;
  std::vector<Event> events;

  bool empty() const { return change.empty() && events.empty(); }
};

}  // namespace odeon
