#include "odeon/engine/game_builder.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

namespace odeon {
namespace {

void CheckName(std::string_view what, const std::string& name) {
  if (name.empty() || std::ranges::any_of(name, absl::ascii_isspace)) {
    throw RuleError(fmt::format("the {} \"{}\" needs a name of one word", what, name));
  }
}

// Moves are read without regard to case, so names must differ in more than that, unless they are
// only ever shown.
template <class Items, class NameOf = std::identity>
void CheckNames(std::string_view what, const Items& items, NameOf name_of = {},
                bool only_shown = false) {
  std::set<std::string> seen;
  for (const auto& item : items) {
    const std::string& name = std::invoke(name_of, item);
    CheckName(what, name);
    if (!seen.insert(only_shown ? name : absl::AsciiStrToLower(name)).second) {
      throw RuleError(fmt::format("the {} \"{}\" is declared twice", what, name));
    }
  }
}

void CheckDomain(const std::string& name, const DomainSchema& domain, bool only_shown = false) {
  if (domain.min > domain.max) throw RuleError(fmt::format("\"{}\" has no values", name));
  CheckNames("value", domain.names, {}, only_shown);
}

void CheckFields(std::string_view what, const std::vector<FieldSchema>& fields) {
  CheckNames(what, fields, &FieldSchema::name);
  for (const FieldSchema& field : fields) CheckDomain(field.name, field.domain);
}

}  // namespace

uint64_t internal::AddActionSchema(Schema& schema, ActionSchema action) {
  constexpr uint64_t kMaxMoves = uint64_t{1} << 53U;  // What JSON's numbers hold exactly.
  CheckFields("choice", action.choices);
  action.first_move = schema.actions.empty() ? 0 : schema.move_count();
  for (const FieldSchema& choice : action.choices) {
    const uint64_t size = choice.domain.max - choice.domain.min + 1;
    if (action.move_count > (kMaxMoves - action.first_move) / size) {
      throw RuleError(fmt::format("with \"{}\" there are more than 2^53 moves", action.name));
    }
    action.move_count *= size;
  }
  return schema.actions.emplace_back(std::move(action)).first_move;
}

GameBuilder::GameBuilder(std::string name, int version, std::string summary,
                         const Settings& settings, std::optional<GivenWorld> world)
    : settings_(settings, rules_.schema) {
  Schema& schema = rules_.schema;
  schema.name = std::move(name);
  schema.version = version;
  schema.summary = std::move(summary);
  if (world) schema.world = world->outline;
  rules_.given_world = std::move(world);
  schema.step_limit = kDefaultStepLimit;
  schema.kinds.push_back({.name = "scene", .role = KindSchema::Role::kScene});
  schema.events.push_back({.name = "move_failed"});
}

Kind<Actor> GameBuilder::Actors(std::string kind, std::vector<std::string> names, Range returns) {
  const int count = static_cast<int>(names.size());
  return AddActors({.name = std::move(kind), .count = count, .names = std::move(names)}, returns);
}

Kind<Actor> GameBuilder::Actors(std::string kind, Range seats, Range returns) {
  const int count = Setting("seats", seats.min, seats, "How many play.");
  return AddActors({.name = std::move(kind), .count = count}, returns);
}

Kind<Actor> GameBuilder::AddActors(KindSchema kind, Range returns) {
  if (kind.count > kMaxSeats) throw RuleError("a game has at most 1,024 actors");
  if (returns.min > 0 || returns.max < 0) throw RuleError("returns start at 0, so must allow it");
  kind.role = KindSchema::Role::kActor;
  const int count = kind.count;
  const Kind<Actor> actors{AddKind(std::move(kind)), count};
  Schema& schema = rules_.schema;
  schema.min_return = returns.min;
  schema.max_return = returns.max;
  schema.teams.resize(count);
  std::iota(schema.teams.begin(), schema.teams.end(), 0);
  rules_.returns = Attribute(actors, "return", returns, kOwner);
  return actors;
}

void GameBuilder::Teams(std::vector<int> teams) {
  if (teams.size() != rules_.schema.teams.size()) throw RuleError("each actor needs one team");
  rules_.schema.teams = std::move(teams);
}

int GameBuilder::AddKind(KindSchema kind) {
  const int id = static_cast<int>(rules_.schema.kinds.size());
  if ((kind.role == KindSchema::Role::kActor) != (id == Schema::kActorKind)) {
    throw RuleError(fmt::format("\"{}\": actors are declared once, before any beings", kind.name));
  }
  if (kind.count < 1 || kind.columns < 0 || kind.count > Layout::kMaxCells) {
    throw RuleError(fmt::format("there cannot be {} of \"{}\"", kind.count, kind.name));
  }
  if (!kind.names.empty() && std::ssize(kind.names) != kind.count) {
    throw RuleError(fmt::format("\"{}\" needs {} names", kind.name, kind.count));
  }
  CheckNames(kind.name, kind.names);
  rules_.schema.kinds.push_back(std::move(kind));
  return id;
}

int GameBuilder::AddColumn(Column column) {
  const AttributeSchema& attribute = column.attribute;
  CheckName("attribute", attribute.name);
  CheckDomain(attribute.name, attribute.domain, /*only_shown=*/true);
  if (attribute.length < 1) throw RuleError(fmt::format("\"{}\" has no elements", attribute.name));
  const KindSchema& owner = rules_.schema.kinds[attribute.kind];
  return rules_.layout.AddColumn(std::move(column), owner);
}

int GameBuilder::AddEvent(EventSchema event) {
  CheckFields("field", event.fields);
  rules_.schema.events.push_back(std::move(event));
  return static_cast<int>(rules_.schema.events.size()) - 1;
}

const std::optional<WorldOutline>& GameBuilder::TakesWorld(World::Shape shape) {
  const auto described = [](World::Shape each) {
    const std::string_view name = NameOf(each);
    if (each == World::Shape::kNetwork) return std::string("a network");
    return fmt::format("{} {} grid", name[0] == 'o' || name[0] == 'i' ? "an" : "a", name);
  };
  takes_world_ = true;
  const std::optional<WorldOutline>& world = rules_.schema.world;
  if (world && world->shape != shape) {
    throw SettingError(fmt::format("{} is played on {}, and this world is {}", rules_.schema.name,
                                   described(shape), described(world->shape)));
  }
  return world;
}

WorldSource GameBuilder::AddWorldSource(Rules::WorldRules source) {
  if (rules_.world_sources.empty()) {
    rules_.layout.ShowHeaderCell("world_width", State::kWorldWidth);
    rules_.layout.ShowHeaderCell("world_height", State::kWorldHeight);
    rules_.layout.ShowHeaderCell("bounds_left", State::kLeft);
    rules_.layout.ShowHeaderCell("bounds_top", State::kTop);
    rules_.layout.ShowHeaderCell("bounds_right", State::kRight);
    rules_.layout.ShowHeaderCell("bounds_bottom", State::kBottom);
  }
  rules_.world_sources.push_back(std::move(source));
  return {static_cast<int>(rules_.world_sources.size()) - 1};
}

Stream GameBuilder::Stream(const std::string& name) {
  streams_.push_back(name);
  rules_.has_chance = true;
  return {XXH3_64bits(name.data(), name.size()), rules_.layout.AddCells(1)};
}

void GameBuilder::Annotate(Subject subject, std::string key, std::string value) {
  rules_.schema.metadata.push_back({subject, std::move(key), std::move(value)});
}

void GameBuilder::Heuristic(std::string what, std::function<double(const State&, Actor)> estimate) {
  Annotate(kScene, "heuristic", std::move(what));
  rules_.heuristic = std::move(estimate);
}

void GameBuilder::StepLimit(int steps) {
  if (steps < 1) throw RuleError("the step limit must be at least 1");
  rules_.schema.step_limit = steps;
  rules_.has_own_step_limit = true;
}

Rules GameBuilder::Finish() && {
  settings_.RejectUndeclared();
  Schema& schema = rules_.schema;
  if (schema.world && !takes_world_) throw SettingError(schema.name + " is played in no world");
  if (rules_.open_seats && !rules_.default_action) {
    throw RuleError("a game with open seats needs a default action");
  }
  if (!rules_.returns) throw RuleError("a game needs actors");
  if (schema.actions.empty()) throw RuleError("a game needs an action");

  std::vector<std::string> attribute_names;
  for (const Column& column : rules_.layout.columns()) {
    const AttributeSchema& attribute = column.attribute;
    attribute_names.push_back(schema.kinds[attribute.kind].name + "." + attribute.name);
    if (!column.derived) schema.attributes.push_back(attribute);
  }
  std::ranges::sort(schema.attributes, {}, &AttributeSchema::address);
  schema.terrain_address = rules_.layout.blank().size();

  CheckNames("setting", schema.settings, &SettingSchema::name);
  CheckNames("kind", schema.kinds, &KindSchema::name);
  CheckNames("attribute", attribute_names);
  CheckNames("action", schema.actions, &ActionSchema::name);
  CheckNames("event", schema.events, &EventSchema::name);
  CheckNames("stream", streams_);
  return std::move(rules_);
}

}  // namespace odeon
