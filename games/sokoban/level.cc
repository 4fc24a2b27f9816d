#include "odeon/games/sokoban/level.h"

#include <absl/strings/match.h>
#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "odeon/engine/viewer.h"

namespace odeon::sokoban {
namespace {

[[noreturn]] void Refuse(int number, const std::string& cause) {
  throw WorldError(fmt::format("level {} is no Sokoban: {}", number, cause));
}

std::vector<Place> PlacesOf(const World& level, int number, const char* type) {
  std::vector<Place> places;
  std::vector<bool> taken(level.parts().tiles.size());
  for (const WorldObject& object : level.parts().objects) {
    if (!absl::EqualsIgnoreCase(object.type, type)) continue;
    const auto [x, y] = object.at;
    if (level.At(object.at) != kFloor) {
      Refuse(number, fmt::format("the {} at {},{} is not on the floor", type, x, y));
    }
    if (taken[y * level.width() + x]) {
      Refuse(number, fmt::format("{},{} has more than one {}", x, y, type));
    }
    taken[y * level.width() + x] = true;
    places.push_back(object.at);
  }
  return places;
}

}  // namespace

Pieces PiecesOf(const World& level, int number) {
  if (std::ssize(level.parts().tiles) > Viewer::kMostWholeTiles) {
    throw WorldError(fmt::format("level {} is {} by {}, and sokoban takes at most {} cells", number,
                                 level.width(), level.height(), Viewer::kMostWholeTiles));
  }
  const std::vector<Place> players = PlacesOf(level, number, "player");
  if (players.size() != 1) {
    Refuse(number,
           fmt::format("it needs one object of the type \"player\", and has {}", players.size()));
  }
  Pieces pieces{players[0], PlacesOf(level, number, "box"), PlacesOf(level, number, "goal")};
  if (pieces.boxes.empty()) Refuse(number, "it has no object of the type \"box\"");
  if (pieces.boxes.size() != pieces.goals.size()) {
    Refuse(number, fmt::format("it needs as many goals as boxes, and has {} for {}",
                               pieces.goals.size(), pieces.boxes.size()));
  }
  if (std::ranges::count(pieces.boxes, pieces.player) > 0) {
    Refuse(number, "the player stands on a box");
  }
  return pieces;
}

}  // namespace odeon::sokoban
