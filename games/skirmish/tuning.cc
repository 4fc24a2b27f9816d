#include "odeon/games/skirmish/tuning.h"

#include <algorithm>
#include <string>
#include <utility>

namespace odeon::skirmish {
namespace {

constexpr Range kAmounts{0, Interactable::kMostAmount};

std::vector<Interactable> InteractablesOf(GameBuilder& game) {
  using enum Interactable::Group;
  const int healing = game.Setting("healing", 3, kAmounts, "What a health pickup gives.");
  const int shield = game.Setting("shield", 1000, kAmounts, "The resistance of invulnerability.");
  const int boost = game.Setting("boost", 5, kAmounts, "The attack of a damage boost.");
  const int turns = game.Setting("effect_turns", 10, Range{1, Interactable::kMostTurns},
                                 "How long those two last.");
  const int points = game.Setting("points", 1, kAmounts, "What a score cell gives each turn.");
  std::vector<Interactable> all = {
      {.name = "health", .glyph = '+', .effects = {{Stat::kHealth, healing}}},
      {.name = "invulnerability",
       .glyph = 'o',
       .effects = {{Stat::kResistance, shield}},
       .turns = turns},
      {.name = "damage_boost", .glyph = '!', .effects = {{Stat::kAttack, boost}}, .turns = turns},
      {.name = "score",
       .glyph = '$',
       .group = kScore,
       .effects = {{Stat::kScore, points}},
       .used_up = false},
      {.name = "key", .glyph = 'k', .group = kArtefact},
      {.name = "chest", .glyph = 'c', .group = kArtefact},
      {.name = "orb", .glyph = 'b', .group = kArtefact}};
  const std::string more = game.Setting("interactables", std::string(),
                                        "More kinds, as in \"trap: health=-2; gem: artefact\".");
  for (Interactable& each : ParseInteractables(more)) {
    if (each.name == "none" || std::ranges::count(all, each.name, &Interactable::name) > 0) {
      throw SettingError("skirmish: interactables: the name \"" + each.name + "\" is taken");
    }
    all.push_back(std::move(each));
  }
  return all;
}

}  // namespace

Tuning::Tuning(GameBuilder& game)
    : seats(game.Setting("seats", 2, Range{1, GameBuilder::kMaxSeats}, "How many can play.")),
      turns(game.Setting("turns", 500, Range{0, 1'000'000'000}, "0 plays until it is aborted.")),
      mode(game.Setting("mode", Names<Mode>{"concurrent", "sequential"},
                        "Whether a turn's actions are resolved together, or one by one.")),
      start(
          game.Setting("start", Names<Start>{"seated", "empty"},
                       "Whether all seats begin with an avatar, or each joins when it is taken.")),
      width(game.Setting("width", 31, Range{1, 1024}, "Of the map, unless a world is given.")),
      height(game.Setting("height", 31, Range{1, 1024}, "Likewise.")),
      obstacles(game.Share("obstacles", 100'000, "Their share of that map's cells.")),
      cells_per_avatar(
          game.Setting("cells_per_avatar", 16, Range{0, 1000}, "With fewer, the map grows.")),
      health(game.Setting("health", 5, Range{1, kAmounts.max}, "At the start and after a death.")),
      max_health(game.Setting("max_health", 100, Range{1, kAmounts.max}, "The most there can be.")),
      attack(game.Setting("attack", 1, kAmounts, "An avatar's, without effects.")),
      resistance(game.Setting("resistance", 0, kAmounts, "Likewise.")),
      backpack(game.Setting("backpack", 10, Range{1, 100}, "How many artefacts it holds.")),
      death_penalty(game.Setting("death_penalty", 2, kAmounts, "The points that a death costs.")),
      score_percent(
          game.Setting("score_percent", 50, Range{0, 1000}, "Score cells for each 100 avatars.")),
      score_vanishes(game.Share("score_vanishes", 50'000, "Each score cell's chance, each turn.")),
      pickup_percent(game.Setting("pickup_percent", 120, Range{0, 1000},
                                  "Pickups and artefacts for each 100 avatars.")),
      pickup_appears(game.Share("pickup_appears", 100'000, "The chance of each that is missing.")),
      clear_radius(game.Setting("clear_radius", 2, Range{0, 32}, "How far all is seen.")),
      partial_radius(game.Setting("partial_radius", 3, Range{0, 32},
                                  "How far cells are known to exist, if that is further.")),
      interactables(InteractablesOf(game)) {
  if (health > max_health) throw SettingError("skirmish: health must not be above max_health");
}

int Tuning::LongestEffect() const {
  return std::ranges::max(interactables, {}, &Interactable::turns).turns;
}

}  // namespace odeon::skirmish
