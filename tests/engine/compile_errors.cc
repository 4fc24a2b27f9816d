// Each mistake is compiled by a test of its own, which expects the compiler to name it. With none
// defined, this is sound.

#include <odeon/game.h>

namespace odeon {

void DeclareWithAMistake(GameBuilder& game) {
  const auto players = game.Actors("player", {"only"});
  game.Attribute(players, "coins", Range{0, 9}, kOwner);
#ifdef NO_AUDIENCE
  game.Attribute(players, "debts", Range{0, 9});
#elif defined(ARRAY_WITHOUT_AUDIENCE)
  game.Array(kScene, "slots", 3, kFlag);
#elif defined(OWNER_OF_THE_SCENE)
  game.Attribute(kScene, "pot", Range{0, 9}, kOwner);
#elif defined(WRONG_CONSTRAINT)
  game.Action("rest").When([](const State&) { return true; }).Then();
#elif defined(WRONG_TEST)
  game.Action("pay").Choose("sum", Range{1, 3}, [](const State&, int) { return true; }).Then();
#elif defined(WRONG_IMPACT)
  game.Action("pay").Choose("sum", Range{1, 3}).Then([](Impact&, Actor) {});
#endif
}

}  // namespace odeon
