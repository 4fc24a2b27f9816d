// A level is made by playing backwards: the boxes start on their goals, and are pulled away.

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

#include "odeon/games/sokoban/level.h"
#include "odeon/worlds/generators/obstacles.h"

namespace odeon::sokoban {
namespace {

constexpr int kWalks = 12;
constexpr int kPillarShare = 160'000;
constexpr int kLevelsInAStage = 5;

WorldParts Room(int side, Random& random) {
  const int inner = side - 2;
  const WorldParts inside = Obstacles({inner, inner, kPillarShare}, random);
  WorldParts room{.width = side, .height = side};
  room.tiles.assign(static_cast<size_t>(side) * side, kWall);
  for (int y = 0; y < inner; ++y) {
    std::copy_n(&inside.tiles[y * inner], inner, &room.tiles[(y + 1) * side + 1]);
  }
  return room;
}

bool IsFree(const WorldParts& room, const Pieces& pieces, Place at) {
  return room.tiles[at.y * room.width + at.x] == kFloor &&
         std::ranges::count(pieces.boxes, at) == 0;
}

Pieces Solved(const WorldParts& room, int boxes, Random& random) {
  Pieces pieces;
  while (true) {
    const int cell = static_cast<int>(random.Below(room.tiles.size()));
    pieces.player = {cell % room.width, cell / room.width};
    if (!IsFree(room, pieces, pieces.player)) continue;
    if (std::ssize(pieces.boxes) == boxes) break;
    pieces.boxes.push_back(pieces.player);
  }
  pieces.goals = pieces.boxes;
  return pieces;
}

void StepBack(const WorldParts& room, Pieces& pieces, Random& random) {
  const Place step = kSteps[random.Below(kSteps.size())];
  if (!IsFree(room, pieces, pieces.player + step)) return;
  const auto behind = std::ranges::find(pieces.boxes, pieces.player - step);
  if (behind != pieces.boxes.end() && random.Below(4) != 0) *behind = pieces.player;
  pieces.player = pieces.player + step;
}

// 0 if it is solved. A product favours moving every box over moving one far.
int Disorder(const Pieces& pieces) {
  int product = 1;
  for (const Place box : pieces.boxes) {
    int nearest = 2 * kMostMadeSide;
    for (const Place goal : pieces.goals) {
      nearest = std::min(nearest, std::abs(box.x - goal.x) + std::abs(box.y - goal.y));
    }
    product *= 1 + nearest;
  }
  return product - 1;
}

}  // namespace

World MakeLevel(int number) {
  Random random(number);
  const int boxes = std::min(1 + (number - 1) / kLevelsInAStage, kMostMadeBoxes);
  WorldParts room;
  Pieces best;
  while (Disorder(best) == 0) {
    room = Room(kMostMadeSide - kMostMadeBoxes + boxes, random);
    for (int walk = 0; walk < kWalks; ++walk) {
      Pieces pieces = Solved(room, boxes, random);
      for (int move = 0; move < kMostMadeMoves; ++move) StepBack(room, pieces, random);
      if (Disorder(pieces) > Disorder(best)) best = std::move(pieces);
    }
  }
  room.title = std::to_string(number);
  room.objects.push_back({.type = "player", .at = best.player});
  for (const Place at : best.boxes) room.objects.push_back({.type = "box", .at = at});
  for (const Place at : best.goals) room.objects.push_back({.type = "goal", .at = at});
  return World(std::move(room));
}

}  // namespace odeon::sokoban
