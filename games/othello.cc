#include <odeon/game.h>

namespace odeon {
namespace {

struct Square : Entity {};
using Squares = Subset<Square>;

// The discs of `theirs` that lie in an unbroken line from any of `from`.
Squares Run(const Board<Square>& board, Squares from, Direction direction, Squares theirs) {
  Squares run = board.Next(from, direction) & theirs;
  for (int length = 1; length < 6; ++length) run |= board.Next(run, direction) & theirs;
  return run;
}

Squares Openings(const Board<Square>& board, Squares mine, Squares theirs) {
  Squares beyond;
  for (const Direction way : kDirections) beyond |= board.Next(Run(board, mine, way, theirs), way);
  return beyond - mine - theirs;
}

Squares Outflanked(const Board<Square>& board, Square at, Squares mine, Squares theirs) {
  Squares flips;
  for (const Direction way : kDirections) {
    const Squares run = Run(board, Squares::Of(at), way, theirs);
    flips |= board.Next(run, way) & mine ? run : Squares{};
  }
  return flips;
}

void Declare(GameBuilder& game) {
  const auto players = game.Actors("player", {"black", "white"});
  const auto board = game.Board<Square>("square", Grid::Lettered(8, 8, Grid::RowOne::kTop));
  const auto disc = game.Attribute(board, "disc", players, kEveryone);
  const auto turn = game.Attribute(kScene, "turn", players, kEveryone);
  const auto discs = game.Index(players, "discs", Subsets(board));
  const auto playable = game.Index(kScene, "playable", Subsets(board));
  game.Annotate(board, "board_color", "#237a4b");
  game.Annotate(board, "shape", "- circle");
  game.Annotate(board, "color", "- #16181d #f7f5ef");

  const auto openings = [=](const State& s, Actor me) {
    return Openings(board, s.Get(discs, me), s.Get(discs, players.After(me)));
  };
  const auto index = [=](Impact& s) {
    for (const Square square : board) {
      const Actor owner = s.Get(disc, square);
      if (owner) s.Set(discs, owner, s.Get(discs, owner) | Squares::Of(square));
    }
    s.Set(playable, openings(s, s.Get(turn)));
  };
  const auto end_turn = [=](Impact& s, Actor me, auto... /*choices*/) {
    const Actor other = players.After(me);
    s.Set(playable, openings(s, other));
    const bool goes_on = s.Get(playable) || openings(s, me);
    s.Set(turn, goes_on ? other : Actor{});
    if (goes_on) return;
    const int lead = s.Get(discs, me).size() - s.Get(discs, other).size();
    if (lead != 0) s.Win(lead > 0 ? me : other);
  };
  const auto place = [=](Impact& s, Actor me, Square at) {
    const Actor other = players.After(me);
    const Squares won =
        Squares::Of(at) | Outflanked(board, at, s.Get(discs, me), s.Get(discs, other));
    for (const Square square : won) s.Set(disc, square, me);
    s.Set(discs, me, s.Get(discs, me) | won);
    s.Set(discs, other, s.Get(discs, other) - won);
  };

  game.OnStart([=](Impact& s) {
    for (const int x : {3, 4}) {
      for (const int y : {3, 4}) s.Set(disc, board.At(x, y), players[x == y ? 1 : 0]);
    }
    s.Set(turn, players.first());
    index(s);
  });
  game.OnRestore(index);

  game.Action("place")
      .When([=](const State& s, Actor me) { return s.Get(turn) == me; })
      .ChooseIn("square", board, [=](const State& s, Actor) { return s.Get(playable); })
      .Then(place, end_turn)
      .Spelled("{square}");
  game.Action("pass")
      .When([=](const State& s, Actor me) { return s.Get(turn) == me && !s.Get(playable); })
      .Then(end_turn);
}

}  // namespace

GameDefinition Othello() {
  return {.name = "othello",
          .version = 1,
          .summary = "Place a disc so that it outflanks others, and turn them. Most discs win.",
          .declare = Declare};
}

}  // namespace odeon
