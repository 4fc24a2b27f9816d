#include "odeon/services/tournaments/pairing/berger.h"

namespace odeon::pairing {

int BergerRounds(int players) { return players < 2 ? 0 : players - 1 + players % 2; }

std::vector<Table> BergerRound(int players, int round) {
  // All but the last of an even field stand in a ring, which turns by half of the field each round.
  const int ring = BergerRounds(players);
  if (ring == 0) return {};
  round %= ring;
  const int boards = (ring + 1) / 2;
  const int top = round * boards % ring;
  std::vector<Table> tables;
  if (ring < players) tables.push_back(round % 2 == 0 ? Table{top, ring} : Table{ring, top});
  for (int board = 1; board < boards; ++board) {
    tables.push_back({(top + board) % ring, (top + ring - board) % ring});
  }
  return tables;
}

}  // namespace odeon::pairing
