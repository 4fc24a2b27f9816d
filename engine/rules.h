#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/engine/action.h"
#include "odeon/engine/layout.h"
#include "odeon/engine/schema.h"
#include "odeon/engine/world_order.h"

namespace odeon {

class Sample;

// All that a game declared. GameBuilder fills it in, and Game runs it.
struct Rules {
  using Hook = std::function<void(Impact&)>;

  struct ActionRules {
    std::unique_ptr<const Action> action;
    int priority = 0;
  };

  struct WorldRules {
    std::function<std::shared_ptr<const World>(const WorldOrder&)> make;
    Hook on_enter;
  };

  // For a game whose seats can be taken and left during play.
  struct SeatRules {
    std::function<bool(const State&, Actor)> is_in;
    std::function<void(Impact&, Actor)> join;
    std::function<void(Impact&, Actor)> leave;
    // Whether it waits for newcomers when nobody can act.
    std::function<bool(const State&)> waits;
  };

  // Tiles that a viewer sees, or of which it knows only that they exist.
  struct SeenArea {
    Area area;
    bool clearly = true;
  };

  Schema schema;
  Layout layout;
  std::optional<Attribute<Actor, Range>> returns;
  std::vector<ActionRules> actions;
  std::optional<int> default_action;
  bool has_chance = false;
  bool has_own_step_limit = false;
  std::vector<Deck<Entity>> decks;
  std::function<void(Sample&)> sampler;
  std::function<double(const State&, Actor)> heuristic;
  std::vector<Hook> on_start;
  std::vector<Hook> after_step;
  std::vector<Hook> on_restore;
  std::function<int64_t(const State&, Actor)> order;
  std::vector<WorldRules> world_sources;
  // By kind: appends the rows that the viewer sees.
  std::map<int, std::function<void(const State&, Actor viewer, std::vector<int32_t>& rows)>> fog;
  std::function<void(const State&, Actor viewer, std::vector<SeenArea>& areas)> terrain_fog;
  std::optional<GivenWorld> given_world;
  std::optional<SeatRules> open_seats;
};

}  // namespace odeon
