#include "odeon/engine/impact.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "odeon/engine/game.h"

namespace odeon {

void internal::ThrowBadElement(int element, int length) {
  throw RuleError(fmt::format("an array of {} has no element {}", length, element));
}

void Impact::ThrowBadWrite(int attribute, bool owner_is_null, int64_t value) const {
  const AttributeSchema& column = game_.rules().layout.columns()[attribute].attribute;
  const std::string& kind = game_.schema().kinds[column.kind].name;
  if (owner_is_null) {
    throw RuleError(fmt::format("{}.{} set on a null {}", kind, column.name, kind));
  }
  throw RuleError(fmt::format("{}.{} set to {}, outside its range of {} to {}", kind, column.name,
                              value, column.domain.min, column.domain.max));
}

int32_t Impact::CreateRow(const PoolLayout& pool) {
  int32_t* header = &cells_[pool.address];
  if (header[PoolLayout::kAlive] == pool.capacity ||
      header[PoolLayout::kLastId] == std::numeric_limits<int32_t>::max()) {
    throw RuleError(fmt::format("the pool \"{}\" is full: its capacity is {}",
                                game_.schema().kinds[pool.id].name, pool.capacity));
  }
  int word = 0;
  uint32_t taken = static_cast<uint32_t>(header[PoolLayout::kBits]) | 1U;  // Row 0 is null.
  while (~taken == 0) taken = header[PoolLayout::kBits + ++word];
  const int32_t row = word * 32 + std::countr_one(taken);

  Layout::MarkAlive(cells_, pool, row);
  game_.rules().layout.ResetRow(cells_, pool.id, row);
  cells_[pool.id_address + row] = ++header[PoolLayout::kLastId];
  // Views leave out what is said of the dead, so it need only go when the row is taken again.
  if (happenings_ != nullptr) {
    happenings_->metadata.EraseAbout({Subject::Type::kEntity, pool.id, row});
  }
  return row;
}

void Impact::DestroyRow(const PoolLayout& pool, int32_t row) {
  if (cells_[pool.id_address + row] == 0) return;
  cells_[pool.id_address + row] = 0;
  int32_t* header = &cells_[pool.address];
  auto* bits = reinterpret_cast<uint32_t*>(header + PoolLayout::kBits);
  bits[row / 32] &= ~(1U << (row % 32));
  --header[PoolLayout::kAlive];
  int32_t& words = header[PoolLayout::kWordsInUse];
  while (words > 0 && bits[words - 1] == 0) --words;
}

int Impact::Draw(const Stream& stream, int bound) {
  if (bound < 1) throw RuleError(fmt::format("cannot draw a number below {}", bound));
  const auto count = static_cast<uint32_t>(cells_[stream.count_address]);
  cells_[stream.count_address] = static_cast<int32_t>(count + 1);
  return static_cast<int>(chance_.Draw(stream.key, count, bound));
}

int32_t Impact::DealRow(int kind, int cards, const Stream& stream, uint32_t dealt_address) {
  int32_t* dealt = &cells_[dealt_address];
  if (dealt[0] == cards) {
    throw RuleError(fmt::format("the deck \"{}\" is empty", game_.schema().kinds[kind].name));
  }
  int32_t row = 0;
  for (int to_pass = Draw(stream, cards - dealt[0]); to_pass >= 0;) to_pass -= 1 - dealt[++row];
  WithdrawRow(dealt_address, row);
  return row;
}

void Impact::WithdrawRow(uint32_t dealt_address, int32_t row) {
  Layout::MarkDealt(cells_, dealt_address, row);
}

void Impact::Reward(Actor actor, int32_t amount) {
  const Schema& schema = game_.schema();
  const int64_t sum = int64_t{Get(game_.returns(), actor)} + amount;
  const int64_t kept = std::clamp<int64_t>(sum, schema.min_return, schema.max_return);
  if (kept != sum && actor && !lender_.sampled_) {
    throw ReturnError(fmt::format("{}.return set to {}, outside its range of {} to {}",
                                  schema.kinds[Schema::kActorKind].name, sum, schema.min_return,
                                  schema.max_return));
  }
  Set(game_.returns(), actor, static_cast<int32_t>(kept));
}

void Impact::Win(Actor actor) {
  if (!actor) throw RuleError("a null actor cannot win");
  const std::vector<int>& teams = game_.schema().teams;
  for (int seat = 0; seat < std::ssize(teams); ++seat) {
    Reward(Actor::InSeat(seat), teams[seat] == teams[actor.index()] ? 1 : -1);
  }
}

void Impact::Record(Event event, Audience audience) {
  const Schema& schema = game_.schema();
  const EventSchema& type = schema.events[event.type];
  for (size_t i = 0; i < type.fields.size(); ++i) {
    const DomainSchema& domain = type.fields[i].domain;
    if (domain.type == DomainSchema::Type::kLink) continue;
    if (event.values[i] < domain.min || event.values[i] > domain.max) {
      throw RuleError(fmt::format("the event \"{}\" has {} = {}, outside its range of {} to {}",
                                  type.name, type.fields[i].name, event.values[i], domain.min,
                                  domain.max));
    }
  }
  happenings_->Add({std::move(event), audience});
}

void Impact::Annotate(Subject subject, std::string_view key, std::string_view value,
                      Audience audience) {
  if (happenings_ == nullptr) return;
  happenings_->metadata.Write({subject, std::string(key), std::string(value)}, audience);
}

void Impact::RequestWorld(WorldSource source, int32_t number) {
  cells_[kAwaitedSource] = source.id + 1;
  cells_[kAwaitedNumber] = number;
}

void Impact::SetBounds(Area bounds) {
  if (bounds.Within(world().area()) != bounds || bounds.left > bounds.right ||
      bounds.top > bounds.bottom) {
    throw RuleError("the bounds must be an area inside the world");
  }
  cells_[kLeft] = bounds.left;
  cells_[kTop] = bounds.top;
  cells_[kRight] = bounds.right;
  cells_[kBottom] = bounds.bottom;
}

}  // namespace odeon
