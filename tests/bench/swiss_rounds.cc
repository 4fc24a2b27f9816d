// Plays a Swiss of single games, each with one of OUTCOMES results at random: 3 as in chess, or
// many as with scores. Prints the milliseconds that the slowest round took to pair.

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "odeon/services/tournaments/pairing/swiss.h"
#include "odeon/worlds/random.h"
#include "program.h"

namespace odeon::bench {
namespace {

double SlowestRound(int size, int rounds, int outcomes) {
  std::vector<pairing::SwissPlayer> players(size);
  Random random(1);
  Time::duration slowest{};
  for (int after = rounds - 1; after >= 0; --after) {
    const Time::time_point start = Time::now();
    const pairing::SwissRound round = pairing::PairSwiss(players, after);
    slowest = std::max(slowest, Time::now() - start);
    Require(round.repeats == 0 && std::ssize(round.tables) == size / 2,
            "a round was not paired in full without a repeat");
    for (const pairing::Table& table : round.tables) {
      const double score = random.Below(outcomes) / (outcomes - 1.0);
      for (const int seat : {0, 1}) {
        pairing::SwissPlayer& player = players[table[seat]];
        player.points += seat == 0 ? score : 1 - score;
        player.opponents.push_back(table[1 - seat]);
        player.first_seat_lead += seat == 0 ? 1 : -1;
        player.was_first = seat == 0;
      }
    }
    if (round.bye) ++players[*round.bye].points, ++players[*round.bye].free_rounds;
  }
  return 1000 * Seconds(slowest);
}

void Run(const Words& words) {
  fmt::print("{}\n", SlowestRound(words.Number(0), words.Number(1), words.Number(2)));
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv, "PLAYERS ROUNDS OUTCOMES", odeon::bench::Run);
}
