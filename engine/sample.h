#pragma once

#include <algorithm>

#include "odeon/engine/impact.h"
#include "odeon/engine/view.h"

namespace odeon {

// A state that is being made up from one seat's view, for a search. What the seat sees is in place,
// and the cards that it sees count as dealt. The rest has its initial value, for a game's sampler
// to replace with something that could be so.
class Sample : public Impact {
 public:
  Sample(const Game& game, State& state, Chance& chance, const View& view, Actor viewer)
      : Impact(game, state, chance, nullptr), view_(view), viewer_(viewer) {}

  Actor viewer() const { return viewer_; }

  // Takes what State::Get does.
  template <class Owner, class D, bool kIsArray, class... Where>
  bool IsHidden(const Attribute<Owner, D, kIsArray>& attribute, Where... where) const {
    return !std::ranges::binary_search(view_.cells(), attribute.At(where...).address, {},
                                       &Cell::address);
  }

 private:
  const View& view_;
  Actor viewer_;
};

}  // namespace odeon
