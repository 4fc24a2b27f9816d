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

void Sightings::TakeTrueNumbers(const State& state) {
  by_row_.clear();
  for (const Entity being : Living<Entity>(&state.cells()[pool_.address])) {
    const int32_t id = state.cells()[pool_.id_address + being.row];
    by_row_.push_back({being.row, id, being.row, id});
  }
  by_own_row_ = by_row_;
}

void Sightings::Save(std::vector<int32_t>& saved) const {
  saved.insert(saved.end(), {last_own_id_, static_cast<int32_t>(by_own_row_.size())});
  for (const Sighting& each : by_own_row_) {
    saved.insert(saved.end(), {each.row, each.id, each.own_row, each.own_id});
  }
}

bool Sightings::Restore(std::span<const int32_t>& saved) {
  if (saved.size() < 2 || saved[1] < 0 || saved[1] > (std::ssize(saved) - 2) / 4) return false;
  last_own_id_ = saved[0];
  by_own_row_.resize(saved[1]);
  saved = saved.subspan(2);
  for (Sighting& each : by_own_row_) {
    each = {saved[0], saved[1], saved[2], saved[3]};
    saved = saved.subspan(4);
    const auto [least, most] = std::minmax(each.row, each.own_row);
    if (least < 1 || most > pool_.capacity) return false;
  }
  by_row_ = by_own_row_;
  std::ranges::sort(by_row_, {}, &Sighting::row);
  return true;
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
