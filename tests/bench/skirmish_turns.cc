// Plays skirmish at random as a server does, with every seat's view and options and the digest, on
// a map of 16 cells for each avatar. Prints the nanoseconds that one avatar's turn takes.

#include <fmt/core.h>

#include <cmath>
#include <string>
#include <vector>

#include "odeon/games/built_in.h"
#include "odeon/services/runner/match.h"
#include "program.h"

namespace odeon::bench {
namespace {

// For the pickups to reach their full number.
constexpr int kWarmingTurns = 50;

void PlayTurn(hosting::Match& match, FastChance& chance, hosting::News& news) {
  std::vector<Move> moves;
  log::v1::Answer answer;
  for (int seat = 0; seat < std::ssize(match.seats()); ++seat) {
    match.seats()[seat].viewer.LegalMoves(match.state(), moves);
    answer.set_seat(seat);
    answer.set_move(moves.at(chance.Below(moves.size())).index);
    match.Answer(answer, news);
  }
}

double NanosecondsEach(int avatars, int turns) {
  const std::string side = std::to_string(static_cast<int>(std::ceil(std::sqrt(16 * avatars))));
  const Settings settings = {
      {"seats", std::to_string(avatars)}, {"turns", "0"}, {"width", side}, {"height", side}};
  const auto game = BuiltInGames().Build("skirmish", Catalogue::kLatest, settings).value();
  hosting::Match match(*game, DeriveSeed(1, "bench", 0));
  hosting::News news;
  match.Start(news);
  match.EnterWorld(match.MakeWorld(match.AwaitedWorld().value()), news);
  FastChance chance(1);
  for (int turn = 0; turn < kWarmingTurns; ++turn) PlayTurn(match, chance, news);
  const Time::time_point start = Time::now();
  for (int turn = 0; turn < turns; ++turn) PlayTurn(match, chance, news);
  return 1e9 * Seconds(Time::now() - start) / avatars / turns;
}

void Run(const Words& words) {
  fmt::print("{}\n", NanosecondsEach(words.Number(0), words.Number(1)));
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv, "AVATARS TURNS", odeon::bench::Run);
}
