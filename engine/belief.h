#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <vector>

#include "odeon/engine/game.h"
#include "odeon/engine/view.h"

namespace odeon {

// Whether some seat cannot see all that the rules read.
bool HasSecrets(const Game& game);

// OK if the game has a sampler, or hides only cards of its decks. Else FailedPrecondition names a
// secret.
absl::Status CanSample(const Game& game);

// The states that agree with one seat's view. It borrows the game and the view.
//
// A sample holds nothing that the view does not. So its count of steps and the other seats' returns
// start at 0, and tiles out of sight are floor. Its world has nothing but tiles. Beings have the
// viewer's own rows, which makes the seat's moves the same in both.
class Belief {
 public:
  // The game is one that CanSample, and has the view's schema.
  Belief(const Game& game, const View& view, int seat);

  // Replaces `state`, reusing its memory. Passes on what the rules throw.
  void Draw(State& state, Chance& chance) const;

 private:
  struct HiddenCard {
    const Deck<Entity>* deck;
    uint32_t address;
  };

  void CopyView();
  void ReviveBeings();
  void FollowLinks(const AttributeSchema& attribute);
  void RebuildWorld();

  const Game& game_;
  const View& view_;
  Actor viewer_;
  State seen_;
  std::vector<HiddenCard> hidden_cards_;
};

}  // namespace odeon
