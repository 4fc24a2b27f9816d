#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "odeon/engine/kind.h"
#include "odeon/engine/state.h"

namespace odeon {

// One viewer's own numbering of the beings that it sees in a fogged pool. True rows and ids would
// tell of beings that came and went unseen. A being keeps its numbers while it stays in sight.
class Sightings {
 public:
  struct Sighting {
    int32_t row;
    int32_t id;
    int32_t own_row;
    int32_t own_id;
  };

  // What the viewer can tell of the being in a row.
  using Appearance = std::function<std::vector<int64_t>(int32_t row)>;

  explicit Sightings(const PoolLayout& pool) : pool_(pool) {}

  int kind() const { return pool_.id; }

  // `rows` are those now in sight, rising, and may be dead. Newcomers are numbered
  // by their appearance, since any other order is a secret.
  void Update(const State& state, std::span<const int32_t> rows, const Appearance& appearance);
  // Starts again, with each living being under its true row and id.
  void TakeTrueNumbers(const State& state);

  // By rising own row.
  std::span<const Sighting> all() const { return by_own_row_; }
  // Each gives 0 for a being that is out of sight.
  int32_t OwnRow(int32_t row) const;
  int32_t TrueRow(int32_t own_row) const;
  // Also knows those that the last update lost sight of, as an event may name them.
  int32_t OwnId(int32_t id) const;

  // Appends the numbering. Restore takes it from the front of `saved`, and is false if it is
  // unsound.
  void Save(std::vector<int32_t>& saved) const;
  bool Restore(std::span<const int32_t>& saved);

 private:
  PoolLayout pool_;
  std::vector<Sighting> by_row_;
  std::vector<Sighting> by_own_row_;
  std::vector<Sighting> lost_;
  int32_t last_own_id_ = 0;
};

}  // namespace odeon
