#pragma once

#include <concepts>
#include <cstdint>

namespace odeon {

// A row of some kind's table; row 0 is null. A game gives each kind of being a type of its own:
//   struct Square : Entity {};
struct Entity {
  int32_t row = 0;

  explicit operator bool() const { return row != 0; }
  // Counted from 0.
  int index() const { return row - 1; }
};

template <class T>
concept EntityType = std::derived_from<T, Entity>;

template <EntityType T>
constexpr bool operator==(T a, T b) {
  return a.row == b.row;
}

// An entity with a controller. Its index is its seat.
struct Actor : Entity {
  static Actor InSeat(int seat) { return {{seat + 1}}; }
};

// The one entity that holds what belongs to no other.
struct Scene {};
inline constexpr Scene kScene;

// Who gets to see an attribute, an event or metadata. The referee sees all.
struct Audience {
  enum class Scope : uint8_t { kEveryone, kTeam, kActor, kNobody };

  Scope scope;
  Actor actor;

  friend bool operator==(const Audience&, const Audience&) = default;
};

inline constexpr Audience kEveryone{Audience::Scope::kEveryone, {}};
inline constexpr Audience kNobody{Audience::Scope::kNobody, {}};
inline Audience Only(Actor actor) { return {Audience::Scope::kActor, actor}; }
inline Audience TeamOf(Actor actor) { return {Audience::Scope::kTeam, actor}; }

// For an attribute of actors: each one's value is seen by that actor, or by its team.
struct OwnerAudience {
  Audience::Scope scope;
};

inline constexpr OwnerAudience kOwner{Audience::Scope::kActor};
inline constexpr OwnerAudience kOwnersTeam{Audience::Scope::kTeam};

}  // namespace odeon
