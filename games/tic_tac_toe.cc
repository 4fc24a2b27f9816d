#include <odeon/game.h>

namespace odeon {
namespace {

struct Square : Entity {};

void Declare(GameBuilder& game) {
  const auto players = game.Actors("player", {"X", "O"});
  const auto squares = game.Board<Square>("square", {.columns = 3, .rows = 3});
  const auto lines = squares.LinesOf<3>();
  const auto mark = game.Attribute(squares, "mark", players, kEveryone);
  const auto turn = game.Attribute(kScene, "turn", players, kEveryone);
  const auto winner = game.Attribute(kScene, "winner", players, kEveryone);

  game.OnStart([=](Impact& s) { s.Set(turn, players.first()); });

  game.Action("mark_square")
      .When([=](const State& s, Actor me) { return s.Get(turn) == me && !s.Get(winner); })
      .Choose("square", squares, [=](const State& s, Actor, Square at) { return !s.Get(mark, at); })
      .Then([=](Impact& s, Actor me, Square at) {
        s.Set(mark, at, me);
        const auto is_mine = [&](Square square) { return s.Get(mark, square) == me; };
        if (lines.AnyThrough(at, is_mine)) {
          s.Set(winner, me);
          s.Win(me);
        } else {
          s.Set(turn, players.After(me));
        }
      });
}

}  // namespace

GameDefinition TicTacToe() {
  return {.name = "tic_tac_toe",
          .version = 1,
          .summary = "Take turns to mark a square of a 3 by 3 board. Three in a line win.",
          .declare = Declare};
}

}  // namespace odeon
