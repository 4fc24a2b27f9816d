#include <odeon/game.h>

namespace odeon {
namespace {

constexpr int kColumns = 7;
constexpr int kRows = 6;

struct Square : Entity {};

void Declare(GameBuilder& game) {
  const auto players = game.Actors("player", {"X", "O"});
  const auto squares = game.Board<Square>("square", {.columns = kColumns, .rows = kRows});
  const auto lines = squares.LinesOf<4>();
  const auto disc = game.Attribute(squares, "disc", players, kEveryone);
  const auto turn = game.Attribute(kScene, "turn", players, kEveryone);
  const auto winner = game.Attribute(kScene, "winner", players, kEveryone);
  const auto top_of = [](int column) { return Square{{column}}; };
  game.Annotate(squares, "board_color", "#2450b8");
  game.Annotate(squares, "shape", "circle");
  game.Annotate(squares, "color", "#12295f #e5484d #f5d90a");
  game.Annotate(squares, "symbol", "- X O");
  game.Annotate(squares, "column_choice", "column");

  game.OnStart([=](Impact& s) { s.Set(turn, players.first()); });

  game.Action("drop")
      .When([=](const State& s, Actor me) { return s.Get(turn) == me && !s.Get(winner); })
      .Choose("column", Range{1, kColumns},
              [=](const State& s, Actor, int column) { return !s.Get(disc, top_of(column)); })
      .Then([=](Impact& s, Actor me, int column) {
        Square at = squares.At(column - 1, kRows - 1);
        while (s.Get(disc, at)) at = squares.Next(at, Direction::kUp);
        s.Set(disc, at, me);
        const auto is_mine = [&](Square square) { return s.Get(disc, square) == me; };
        if (lines.AnyThrough(at, is_mine)) {
          s.Set(winner, me);
          s.Win(me);
        } else {
          s.Set(turn, players.After(me));
        }
      });
}

}  // namespace

GameDefinition ConnectFour() {
  return {.name = "connect_four",
          .version = 1,
          .summary = "Take turns to drop a disc into one of seven columns. Four in a line win.",
          .declare = Declare};
}

}  // namespace odeon
