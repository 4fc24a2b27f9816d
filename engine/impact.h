#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "odeon/engine/chance.h"
#include "odeon/engine/happenings.h"
#include "odeon/engine/state.h"

namespace odeon {

class Game;

struct SeatMove {
  int seat = 0;
  Move move;

  friend bool operator==(const SeatMove&, const SeatMove&) = default;
};

// In a game with open seats these two stand among a step's moves, beside a move of the same seat.
inline constexpr Move kJoin{UINT64_MAX - 1};
inline constexpr Move kLeave{UINT64_MAX};

// The key to one type of event, whose fields have these domains.
template <class... Fields>
struct EventType {
  int id;
  std::tuple<Fields...> fields;
};

struct WorldSource {
  int id;
};

// The state while a step changes it. A write that breaks a declared bound throws RuleError.
class Impact : public State {
 public:
  // Borrows `state` for as long as it lives. `happenings` may be null.
  Impact(const Game& game, State& state, Chance& chance, Happenings* happenings,
         std::span<const SeatMove> moves = {})
      : game_(game), lender_(state), chance_(chance), happenings_(happenings), moves_(moves) {
    Swap();
  }
  Impact(const Impact&) = delete;
  Impact& operator=(const Impact&) = delete;
  ~Impact() { Swap(); }

  template <class D>
  void Set(const Attribute<Scene, D>& attribute, typename D::Value value) {
    Write(attribute.At(), value);
  }
  template <class Owner, class D, bool kIsArray, class Where>
  void Set(const Attribute<Owner, D, kIsArray>& attribute, Where where, typename D::Value value) {
    Write(attribute.At(where), value);
  }
  template <class Owner, class D>
  void Set(const Attribute<Owner, D, true>& array, Owner owner, int element,
           typename D::Value value) {
    Write(array.At(owner, element), value);
  }

  void Add(const Attribute<Scene, Range>& attribute, int32_t amount) {
    Increase(attribute.At(), amount);
  }
  template <class Owner, bool kIsArray, class Where>
  void Add(const Attribute<Owner, Range, kIsArray>& attribute, Where where, int32_t amount) {
    Increase(attribute.At(where), amount);
  }

  // A new being, whose attributes have their initial values. A full pool throws RuleError.
  template <EntityType T>
  T Create(const Pool<T>& pool) {
    return T{{CreateRow(pool)}};
  }
  // Does nothing unless the being is alive.
  template <EntityType T>
  void Destroy(const Pool<T>& pool, T being) {
    DestroyRow(pool, being.row);
  }

  // A number from 0 up to, and not including, `bound`. Draw once in a statement: compilers
  // evaluate arguments in different orders.
  int Draw(const Stream& stream, int bound);
  // True with a chance of `share` in a million.
  bool Happens(const Stream& stream, int share) { return Draw(stream, 1'000'000) < share; }
  // One of the undealt cards. An empty deck throws RuleError.
  template <EntityType T>
  T Deal(const Deck<T>& deck) {
    return T{{DealRow(deck.id, deck.count, deck.stream, deck.dealt_address)}};
  }
  // Takes that card out of the deck, unless it has been dealt.
  template <EntityType T>
  void Withdraw(const Deck<T>& deck, T card) {
    WithdrawRow(deck.dealt_address, card.row);
  }

  // Adds to an actor's running return. One that leaves its range throws ReturnError.
  void Reward(Actor actor, int32_t amount);
  // Rewards the actor's team with 1 and everyone else with -1.
  void Win(Actor actor);

  template <class... Fields>
  void Emit(const EventType<Fields...>& type, Audience audience, typename Fields::Value... values) {
    if (happenings_ == nullptr) return;
    std::apply(
        [&](const Fields&... fields) {
          Record({type.id, {FieldValue(fields, values)...}}, audience);
        },
        type.fields);
  }

  // Writes metadata. An empty value removes the key.
  void Annotate(Subject subject, std::string_view key, std::string_view value, Audience audience);
  void Annotate(Scene /*scene*/, std::string_view key, std::string_view value, Audience audience) {
    Annotate(Subject{}, key, value, audience);
  }
  // For a value that takes work: `text()` is called only where someone will read it.
  template <std::invocable Text>
  void Annotate(Scene scene, std::string_view key, const Text& text, Audience audience) {
    if (happenings_ != nullptr) Annotate(scene, key, text(), audience);
  }
  template <class K>
  void Annotate(const K& kind, typename K::Value entity, std::string_view key,
                std::string_view value, Audience audience) {
    Annotate(Subject{Subject::Type::kEntity, kind.id, entity.row}, key, value, audience);
  }

  // After this step nobody acts until the source's world of that number has been entered.
  void RequestWorld(WorldSource source, int32_t number);
  void SetBounds(Area bounds);

  // Every move of this step, in the order in which they are applied.
  std::span<const SeatMove> moves() const { return moves_; }

 private:
  friend class Game;

  void Swap() {
    cells_.swap(lender_.cells_);
    if (world_ != lender_.world_) world_.swap(lender_.world_);
  }

  template <class D>
  void Write(const internal::Slot<D>& slot, typename D::Value value) {
    int32_t* cell = &cells_[slot.address];
    if constexpr (WideDomain<D>) {
      Check(slot, std::bit_cast<int64_t>(value));
      std::memcpy(cell, &value, sizeof value);
    } else {
      const int32_t number = internal::ToCell(value);
      Check(slot, number);
      cell[0] = number;
      if constexpr (PoolDomain<D>) {
        cell[1] = cells_[slot.column.id_address + number];
        if (cell[1] == 0) cell[0] = 0;
      }
    }
  }

  void Increase(const internal::Slot<Range>& slot, int32_t amount) {
    Check(slot, int64_t{cells_[slot.address]} + amount);
    cells_[slot.address] += amount;
  }

  template <class D>
  void Check(const internal::Slot<D>& slot, int64_t value) const {
    if (slot.owner_is_null || value < slot.column.min || value > slot.column.max) [[unlikely]] {
      ThrowBadWrite(slot.column.attribute, slot.owner_is_null, value);
    }
  }

  template <class D>
  int32_t FieldValue(const D& domain, typename D::Value value) const {
    if constexpr (PoolDomain<D>) {
      return IdOf(domain, value);
    } else {
      return internal::ToCell(value);
    }
  }

  [[noreturn]] void ThrowBadWrite(int attribute, bool owner_is_null, int64_t value) const;
  int32_t CreateRow(const PoolLayout& pool);
  void DestroyRow(const PoolLayout& pool, int32_t row);
  int32_t DealRow(int kind, int cards, const Stream& stream, uint32_t dealt_address);
  void WithdrawRow(uint32_t dealt_address, int32_t row);
  void Record(Event event, Audience audience);

  const Game& game_;
  State& lender_;
  Chance& chance_;
  Happenings* happenings_;
  std::span<const SeatMove> moves_;
};

}  // namespace odeon
