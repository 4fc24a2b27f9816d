#pragma once

#include <odeon/game.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "odeon/games/arcade/blueprint.h"

namespace odeon::arcade {

struct Being : Entity {};

enum class Outcome : uint8_t { kPlaying, kWon, kLost };

// As Names, for those that only a file knows.
struct Words {
  using Value = int32_t;

  DomainSchema Describe() const {
    return {.type = DomainSchema::Type::kName, .max = std::ssize(names) - 1, .names = names};
  }

  std::vector<std::string> names;
};

// A game under its settings, and the keys to its state.
struct Setup {
  struct Table {
    Pool<Being> pool;
    Attribute<Being, Range> born;
    std::array<std::optional<Attribute<Being, Range>>, kProperties> columns;  // The stored ones.
    std::optional<Attribute<Being, Range, true>> memory;
  };
  // It has one of the two.
  struct CounterKey {
    std::optional<Attribute<Scene, Range>> shared;
    std::optional<Attribute<Actor, Range>> own;
  };
  struct Pointer {
    Attribute<Actor, Flag> pointing;
    Attribute<Actor, Range> x;
    Attribute<Actor, Range> y;
  };

  // Declares the state. The game's rows are empty if it was given a world.
  Setup(Blueprint blueprint, GameBuilder& builder);

  // Those of a stored property.
  Fixed Least(int property) const { return bounds[property].first; }
  Fixed Most(int property) const { return bounds[property].second; }

  Blueprint game;
  std::array<std::pair<Fixed, Fixed>, kProperties> bounds;
  std::vector<uint32_t> chords;  // The keys that can be held together, from none.
  Words chord_names;

  Kind<Actor> seats;
  Attribute<Actor, Names<Outcome>> outcome;
  Attribute<Actor, Words> keys;
  Attribute<Scene, Range> cycle;
  Stream chance;
  std::optional<Pointer> pointer;
  std::vector<CounterKey> counters;
  std::vector<Table> tables;
  std::optional<EventType<Words>> sound;
};

}  // namespace odeon::arcade
