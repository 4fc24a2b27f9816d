#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace odeon::skirmish {

enum class Stat : uint8_t { kHealth, kScore, kAttack, kResistance };

// A kind of thing that lies on a cell. Each turn its effects fall on those of its targets that meet
// its conditions.
struct Interactable {
  // Which updater keeps the map stocked with it.
  enum class Group : uint8_t { kPickup, kScore, kArtefact };

  struct Condition {
    Stat stat;
    bool below;  // Else above.
    int bound;
  };
  struct Effect {
    Stat stat;
    int amount;
  };

  static constexpr int kMostAmount = 1'000'000;
  static constexpr int kMostTurns = 100;
  static constexpr int kMostRange = 8;

  std::string name;
  char glyph = '*';
  Group group = Group::kPickup;
  int range = 0;  // Its targets are the avatars at most this far away along each axis.
  std::vector<Condition> conditions;
  std::vector<Effect> effects;
  int turns = 0;  // How long a change of attack or resistance lasts. 0 is for good.
  bool used_up = true;
};

// Reads "trap: health=-2; shrine: range=1, health<3, health=+1, stays". Throws SettingError.
std::vector<Interactable> ParseInteractables(std::string_view text);

}  // namespace odeon::skirmish
