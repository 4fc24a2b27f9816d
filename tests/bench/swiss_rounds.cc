// Usage: odeon_swiss_rounds PLAYERS ROUNDS OUTCOMES
//
// Plays a Swiss of single games, each with one of so many results at random: 3 as in chess, or
// many as with scores. Prints the milliseconds that the slowest round took to pair.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

#include "odeon/services/tournaments/pairing/swiss.h"
#include "odeon/worlds/random.h"

namespace odeon::pairing {
namespace {

double SlowestRound(int size, int rounds, int outcomes) {
  std::vector<SwissPlayer> players(size);
  Random random(1);
  std::chrono::duration<double, std::milli> slowest{};
  for (int after = rounds - 1; after >= 0; --after) {
    const auto start = std::chrono::steady_clock::now();
    const SwissRound round = PairSwiss(players, after);
    slowest = std::max<decltype(slowest)>(slowest, std::chrono::steady_clock::now() - start);
    if (round.repeats > 0 || std::ssize(round.tables) != size / 2) {
      throw std::runtime_error("a round was not paired in full without a repeat");
    }
    for (const Table& table : round.tables) {
      const double score = random.Below(outcomes) / (outcomes - 1.0);
      for (const int seat : {0, 1}) {
        SwissPlayer& player = players[table[seat]];
        player.points += seat == 0 ? score : 1 - score;
        player.opponents.push_back(table[1 - seat]);
        player.first_seat_lead += seat == 0 ? 1 : -1;
        player.was_first = seat == 0;
      }
    }
    if (round.bye) ++players[*round.bye].points, ++players[*round.bye].free_rounds;
  }
  return slowest.count();
}

}  // namespace
}  // namespace odeon::pairing

int main(int argc, char** argv) {
  if (argc != 4) {
    fmt::print(stderr, "usage: odeon_swiss_rounds PLAYERS ROUNDS OUTCOMES\n");
    return 2;
  }
  fmt::print("{}\n", odeon::pairing::SlowestRound(std::stoi(argv[1]), std::stoi(argv[2]),
                                                  std::stoi(argv[3])));
}
