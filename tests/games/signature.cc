#include "games/signature.h"

#include "games/table.h"
#include "odeon/engine/information_state.h"

namespace odeon {

uint64_t Signature(const std::shared_ptr<const Game>& game) {
  InformationState all;
  for (uint64_t seed = 0; seed < 50; ++seed) {
    FastChance luck(seed);
    for (Table table(game, seed); !table.over();) {
      const std::vector<SeatMove> moves = table.Pick(luck);
      table.Step(moves);
      for (const SeatMove& each : moves) all.Play(each.move);
      for (const int who : table.everyone()) all.Observe(table.latest(who));
      all.Play({table.digest()});
    }
  }
  return all.key();
}

}  // namespace odeon
