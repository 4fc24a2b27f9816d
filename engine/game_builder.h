#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "odeon/engine/action_builder.h"
#include "odeon/engine/board.h"
#include "odeon/engine/rules.h"
#include "odeon/engine/sample.h"
#include "odeon/engine/settings.h"

namespace odeon {

// A named field of an event.
template <Domain D>
struct Field {
  const char* name;
  D domain;
};
template <Domain D>
Field(const char*, D) -> Field<D>;

// Takes a game's declaration. What it returns are small keys, which rules capture by value. A
// mistake throws RuleError, naming the thing. Names are words without spaces.
//
// Rules must be functions of the state alone: no floats, clocks, globals or hash-map order.
class GameBuilder {
 public:
  static constexpr int kMaxSeats = 1024;
  static constexpr int kDefaultStepLimit = 10'000;

  GameBuilder(std::string name, int version, std::string summary, const Settings& settings,
              std::optional<GivenWorld> world);
  GameBuilder(const GameBuilder&) = delete;
  GameBuilder& operator=(const GameBuilder&) = delete;

  // Settings. Each returns the value that this game is being built for.

  int Setting(std::string name, int fallback, Range range, std::string help) {
    return settings_.Number(std::move(name), fallback, range, std::move(help));
  }
  // The enum's first value is the default.
  template <class Enum>
  Enum Setting(std::string name, const Names<Enum>& names, std::string help) {
    return static_cast<Enum>(
        settings_.Word(std::move(name), names.Describe().names, std::move(help)));
  }
  std::string Setting(std::string name, std::string fallback, std::string help) {
    return settings_.Text(std::move(name), std::move(fallback), std::move(help));
  }
  // A share from 0 to 1, in millionths, as Impact::Happens takes it.
  int Share(std::string name, int fallback, std::string help) {
    return settings_.Share(std::move(name), fallback, std::move(help));
  }

  // Entities. Actors come first, once; `returns` bounds each one's running return.

  Kind<Actor> Actors(std::string kind, std::vector<std::string> names, Range returns = {-1, 1});
  // As many as the setting "seats" says, which a match takes from its number of players.
  Kind<Actor> Actors(std::string kind, Range seats, Range returns);
  // The team of each seat. Without this, each is a team of its own.
  void Teams(std::vector<int> teams);

  template <EntityType T>
  Kind<T> Beings(std::string kind, int count) {
    return {AddKind({.name = std::move(kind), .count = count}), count};
  }
  template <EntityType T>
  Kind<T> Beings(std::string kind, std::vector<std::string> names) {
    const int count = static_cast<int>(names.size());
    return {AddKind({.name = std::move(kind), .count = count, .names = std::move(names)}), count};
  }
  template <EntityType T>
  odeon::Board<T> Board(std::string kind, const Grid& grid) {
    const int count = grid.columns * grid.rows;
    const int id = AddKind(
        {.name = std::move(kind), .count = count, .names = grid.names, .columns = grid.columns});
    return {{id, count}, grid};
  }
  template <EntityType T>
  odeon::Deck<T> Deck(const std::string& kind, std::vector<std::string> names) {
    const Kind<T> cards = Beings<T>(kind, std::move(names));
    const odeon::Stream stream = Stream(kind);
    rules_.decks.push_back({{cards.id, cards.count}, stream, rules_.layout.AddDeck(cards.count)});
    return {cards, stream, rules_.decks.back().dealt_address};
  }
  template <EntityType T>
  odeon::Pool<T> Pool(std::string kind, int capacity) {
    const int id = AddKind({.name = std::move(kind), .count = capacity, .pooled = true});
    return {rules_.layout.AddPool(id, rules_.schema.kinds[id])};
  }

  // Attributes. `owner` is kScene or a kind. Values start at null, or as near to 0 as they may.
  // `audience` is kEveryone, kNobody, Only(actor) or TeamOf(actor); for actors, also kOwner or
  // kOwnersTeam; or a test `(state, viewer, entity)`, which for the scene takes no entity. The
  // public sees a value where the test holds for every actor.

  template <class K, Domain D, class Who>
  auto Attribute(const K& owner, std::string name, const D& domain, Who audience) {
    return AddAttribute<false>(owner, std::move(name), 1, domain, Seen<K>(std::move(audience)));
  }
  template <class K, Domain D, class Who>
  auto Array(const K& owner, std::string name, int length, const D& domain, Who audience) {
    return AddAttribute<true>(owner, std::move(name), length, domain, Seen<K>(std::move(audience)));
  }
  // These two only put a name to the mistake.
  template <class K, Domain D>
  auto Attribute(const K& /*owner*/, const std::string& /*name*/, const D& /*domain*/) {
    static_assert(!Domain<D>, "an attribute needs an audience, such as kEveryone or kOwner");
  }
  template <class K, Domain D>
  auto Array(const K& owner, const std::string& name, int /*length*/, const D& domain) {
    return Attribute(owner, name, domain);
  }
  // A value or an array derived from the rest of the state, which impacts keep up and OnRestore
  // rebuilds. It is never saved, digested or viewed.
  template <class K, Domain D>
  auto Index(const K& owner, std::string name, const D& domain) {
    return AddAttribute<false>(owner, std::move(name), 1, domain, {.derived = true});
  }
  template <class K, Domain D>
  auto Index(const K& owner, std::string name, int length, const D& domain) {
    return AddAttribute<true>(owner, std::move(name), length, domain, {.derived = true});
  }
  void OnRestore(Rules::Hook rebuild) { rules_.on_restore.push_back(std::move(rebuild)); }

  // Fog. `sight(state, viewer, see)` calls `see(being)` for each being of the pool that the viewer
  // can see. The others are absent from its view, and it must not be able to choose them. The
  // public sees what every actor sees.
  template <EntityType T, class Sight>
  void Fog(const odeon::Pool<T>& pool, Sight sight) {
    rules_.schema.kinds[pool.id].fogged = true;
    rules_.fog[pool.id] = [sight](const State& state, Actor viewer, std::vector<int32_t>& rows) {
      sight(state, viewer, [&](T being) { rows.push_back(being.row); });
    };
  }
  // The same for the world's tiles, with `see(area)`; or `see(area, false)` for cells that are only
  // known to exist. Without it, all within bounds are seen.
  template <class Sight>
  void TerrainFog(Sight sight) {
    rules_.terrain_fog = [sight](const State& state, Actor viewer,
                                 std::vector<Rules::SeenArea>& areas) {
      sight(state, viewer,
            [&](Area area, bool clearly = true) { areas.push_back({area, clearly}); });
    };
  }

  // Says that a match can be given a world of that shape, and gives the outline of the one that it
  // was given, if any. One of another shape is refused, as any is without this call.
  const std::optional<WorldOutline>& TakesWorld(World::Shape shape);
  // Worlds that impacts may request. `make(order)` returns a World or a shared pointer to one, from
  // the order alone. It may be slow: in a hosted match it runs on another thread. Entering the
  // world ends that step, by the impact `on_enter`.
  template <class Make>
  WorldSource Worlds(Make make, Rules::Hook on_enter) {
    const auto shared = [make](const WorldOrder& order) -> std::shared_ptr<const World> {
      if constexpr (std::is_same_v<decltype(make(order)), World>) {
        return std::make_shared<const World>(make(order));
      } else {
        return make(order);
      }
    };
    return AddWorldSource({shared, std::move(on_enter)});
  }

  odeon::Stream Stream(const std::string& name);

  template <class... Fields>
  EventType<Fields...> Event(std::string name, Field<Fields>... fields) {
    static_assert((!WideDomain<Fields> && ...), "a field takes at most 32 bits");
    return {AddEvent({std::move(name), {{fields.name, fields.domain.Describe()}...}}),
            {fields.domain...}};
  }

  // Metadata that holds for every match, about the scene, an action or all of a kind.
  void Annotate(Subject subject, std::string key, std::string value);
  void Annotate(Scene /*scene*/, std::string key, std::string value) {
    Annotate(Subject{}, std::move(key), std::move(value));
  }
  template <Domain K>
  void Annotate(const K& kind, std::string key, std::string value) {
    Annotate(Subject{Subject::Type::kEntity, kind.id}, std::move(key), std::move(value));
  }

  // For bots that search. Neither is part of the rules, so both may change within a version.

  // Makes up what a seat cannot see. Without it the engine deals a card to each hidden link to a
  // deck, and a game with any other secret cannot be searched.
  void Sampler(std::function<void(Sample&)> sampler) { rules_.sampler = std::move(sampler); }
  // `estimate(state, actor)` guesses the actor's final return. It is metadata, and may use floats.
  // Clients find `what` it counts under the scene's key "heuristic".
  void Heuristic(std::string what, std::function<double(const State&, Actor)> estimate);

  // Play. Hooks of one sort run in the order of their declaration.

  ActionBuilder<> Action(std::string name) { return {rules_, {.name = std::move(name)}}; }
  void OnStart(Rules::Hook impact) { rules_.on_start.push_back(std::move(impact)); }
  // Runs after each step's moves, also where every seat declined.
  void AfterStep(Rules::Hook impact) { rules_.after_step.push_back(std::move(impact)); }
  // A step takes the first valid answer, and a seat may decline. Else it waits for all.
  void TakeFirstAnswer() { rules_.schema.step_rule = StepRule::kFirstAnswer; }
  // Moves of equal priority are applied by rising `key(state, actor)`, and then by seat.
  void OrderBy(std::function<int64_t(const State&, Actor)> key) { rules_.order = std::move(key); }
  // Lets seats come and go. Taking a seat that is not in makes it join, and resigning makes it
  // leave. Both come at the end of the next step, which is at once where nobody can act. The game
  // needs a default action, for seats that are away or late.
  void OpenSeats(Rules::SeatRules rules) { rules_.open_seats = std::move(rules); }
  // After this many steps a game that could go on ends as truncated.
  void StepLimit(int steps);

  // For the engine's own use. Also throws SettingError.
  Rules Finish() &&;

 private:
  template <class K>
  struct OwnerOf {
    using Type = typename K::Value;
  };
  template <std::same_as<Scene> K>
  struct OwnerOf<K> {
    using Type = Scene;
  };

  template <class K, class Who>
  static Column Seen(Who audience) {
    using Owner = typename OwnerOf<K>::Type;
    if constexpr (std::is_same_v<Who, Audience>) {
      // Without an actor the column would mean its owner.
      const bool for_null = audience.scope != Audience::Scope::kEveryone && !audience.actor;
      return {.audience = for_null ? kNobody : audience};
    } else if constexpr (std::is_same_v<Who, OwnerAudience>) {
      static_assert(std::is_same_v<Owner, Actor>, "only an actor's attribute has an owner");
      return {.audience = {audience.scope, {}}};
    } else {
      return {.shown = [audience](const State& state, Actor viewer, [[maybe_unused]] int32_t row) {
        if constexpr (std::is_same_v<Owner, Scene>) {
          return static_cast<bool>(audience(state, viewer));
        } else {
          return static_cast<bool>(audience(state, viewer, Owner{{row}}));
        }
      }};
    }
  }

  template <bool kIsArray, class K, class D>
  auto AddAttribute(const K& owner, std::string name, int length, const D& domain, Column column) {
    column.attribute = {
        .domain = domain.Describe(), .length = length, .width = internal::kWidth<D>};
    column.attribute.name = std::move(name);
    if constexpr (!std::is_same_v<K, Scene>) column.attribute.kind = owner.id;
    uint32_t id_address = 0;
    if constexpr (PoolDomain<D>) id_address = domain.id_address;
    const int id = AddColumn(std::move(column));
    return odeon::Attribute<typename OwnerOf<K>::Type, D, kIsArray>(
        id, rules_.layout.columns()[id].attribute, id_address);
  }

  Kind<Actor> AddActors(KindSchema kind, Range returns);
  int AddKind(KindSchema kind);
  int AddColumn(Column column);
  int AddEvent(EventSchema event);
  WorldSource AddWorldSource(Rules::WorldRules source);

  Rules rules_;
  SettingsReader settings_;
  std::vector<std::string> streams_;
  bool takes_world_ = false;
};

}  // namespace odeon
