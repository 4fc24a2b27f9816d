#include "odeon/engine/fog.h"

#include <algorithm>
#include <tuple>

namespace odeon {
namespace {

using Sighting = Sightings::Sighting;

const Sighting* Find(const std::vector<Sighting>& sorted, int32_t Sighting::* key, int32_t value) {
  const auto found = std::ranges::lower_bound(sorted, value, {}, key);
  return found != sorted.end() && (*found).*key == value ? &*found : nullptr;
}

}  // namespace

void Sightings::Update(const State& state, std::span<const int32_t> rows,
                       const Appearance& appearance) {
  const std::span<const int32_t> ids = state.cells().subspan(pool_.id_address);

  // Those that look alike go by age, which unlike their rows owes nothing to other beings.
  std::vector<std::tuple<std::vector<int64_t>, int32_t, int32_t>> newcomers;
  for (const int32_t row : rows) {
    const Sighting* known = Find(by_row_, &Sighting::row, row);
    if (ids[row] != 0 && (known == nullptr || known->id != ids[row])) {
      newcomers.emplace_back(appearance(row), ids[row], row);
    }
  }
  std::ranges::sort(newcomers);

  lost_.clear();
  std::erase_if(by_own_row_, [&](const Sighting& each) {
    const bool lost = ids[each.row] != each.id || !std::ranges::binary_search(rows, each.row);
    if (lost) lost_.push_back(each);
    return lost;
  });
  if (newcomers.empty() && lost_.empty()) return;

  const size_t stayed = by_own_row_.size();
  size_t next_taken = 0;
  int32_t own_row = 1;
  for (const auto& [look, id, row] : newcomers) {
    for (; next_taken < stayed && by_own_row_[next_taken].own_row == own_row; ++next_taken) {
      ++own_row;
    }
    by_own_row_.push_back({row, id, own_row++, ++last_own_id_});
  }
  std::ranges::sort(by_own_row_, {}, &Sighting::own_row);
  by_row_ = by_own_row_;
  std::ranges::sort(by_row_, {}, &Sighting::row);
}

int32_t Sightings::OwnRow(int32_t row) const {
  const Sighting* found = Find(by_row_, &Sighting::row, row);
  return found == nullptr ? 0 : found->own_row;
}

int32_t Sightings::TrueRow(int32_t own_row) const {
  const Sighting* found = Find(by_own_row_, &Sighting::own_row, own_row);
  return found == nullptr ? 0 : found->row;
}

int32_t Sightings::OwnId(int32_t id) const {
  for (const std::vector<Sighting>* list : {&by_row_, &lost_}) {
    const auto found = std::ranges::find(*list, id, &Sighting::id);
    if (found != list->end()) return found->own_id;
  }
  return 0;
}

}  // namespace odeon
