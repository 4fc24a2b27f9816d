// Plays an arcade game at random, with the seat's view after each step, and starts again whenever
// it ends. Prints the microseconds that a step takes, and the number of matches that ended.

#include <fmt/core.h>

#include <cmath>
#include <string>
#include <vector>

#include "odeon/engine/viewer.h"
#include "odeon/games/arcade/game_file.h"
#include "odeon/games/built_in.h"
#include "program.h"

namespace odeon::bench {
namespace {

// For the balls that begin on top of each other to part.
constexpr int kWarmingSteps = 60;

// Balls that bounce off each other and the edges, with 32 by 32 units of room for each.
std::shared_ptr<const Game> Swarm(int objects) {
  constexpr std::string_view kFile = R"({{
    "name": "swarm", "arena": {{"width": {0}, "height": {0}}}, "cell_size": 32,
    "objects": {{
      "name": "ball", "count": {1}, "shape": "circle", "size": 8, "collision": "continuous_dynamic",
      "x": [0, {0}], "y": [0, {0}], "speed": 80, "heading": [0, 360],
      "components": {{"type": "Bounce", "off": ["ball", "edges"], "effects": {{"add": {{"score": 1}}}}}}
    }}
  }})";
  const std::string text = fmt::format(kFile, std::lround(32 * std::sqrt(objects)), objects);
  return BuildGame(arcade::ReadGameFile(text).game.value()).value();
}

class Lockstep {
 public:
  explicit Lockstep(const Game& game) : game_(game), viewer_(game, 0) { Start(); }

  int ended() const { return ended_; }

  void Step() {
    viewer_.LegalMoves(state_, legal_);
    SeatMove move{0, legal_.at(picks_.Below(legal_.size()))};
    game_.Step(state_, {&move, 1}, chance_, &happenings_);
    viewer_.Look(state_, happenings_, observation_);
    if (game_.PhaseOf(state_) == Phase::kPlaying) return;
    ++ended_;
    Start();
  }

 private:
  void Start() {
    chance_ = KeyedChance(DeriveSeed(1, "bench", ended_));
    game_.Start(state_, chance_, &happenings_);
    viewer_ = Viewer(game_, 0);
    viewer_.Look(state_, happenings_, observation_);
  }

  const Game& game_;
  Viewer viewer_;
  KeyedChance chance_{Seed{}};
  FastChance picks_{1};
  State state_;
  Happenings happenings_;
  Observation observation_;
  std::vector<Move> legal_;
  int ended_ = 0;
};

void Measure(const Game& game, int steps) {
  Lockstep lockstep(game);
  for (int step = 0; step < kWarmingSteps; ++step) lockstep.Step();
  const Time::time_point start = Time::now();
  for (int step = 0; step < steps; ++step) lockstep.Step();
  const double step_us = Micros(Time::now() - start) / steps;
  fmt::print(R"({{"step_us": {}, "ended": {}}})"
             "\n",
             step_us, lockstep.ended());
}

void Run(const Words& words) {
  const int steps = words.Number(1);
  if (words.Text(0) == "swarm") return Measure(*Swarm(words.Number(2)), steps);
  if (words.Text(0) != "breakout") throw WrongUsage();
  Measure(*BuiltInGames().Build("breakout", Catalogue::kLatest, {}).value(), steps);
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv, "breakout STEPS | swarm STEPS OBJECTS", odeon::bench::Run);
}
