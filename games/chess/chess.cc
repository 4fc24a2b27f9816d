#include <odeon/game.h>

#include <algorithm>
#include <array>
#include <string>

#include "odeon/games/chess/evaluation.h"
#include "odeon/games/chess/fen.h"
#include "odeon/games/chess/position.h"

namespace odeon {
namespace chess {
namespace {

// No game outlasts this under the 75-move rule.
constexpr int kStepLimit = 18'000;
constexpr int kMaxCount = kMaxFenCount + kStepLimit;

enum class Draws : uint8_t { kAuto, kFide, kOff };
enum class Ending : uint8_t { kNone, kCheckmate, kStalemate, kMaterial, kRepetition, kNoProgress };

// A move that could be taken back, since the last that could not.
struct QuietMove : Entity {};

// A Position, as attributes.
struct Columns {
  Columns(GameBuilder& game, const Kind<Actor>& players, const Board<Square>& board)
      : piece(game.Attribute(
            board, "piece",
            Names<Piece>{"none", "Q", "R", "B", "N", "P", "K", "q", "r", "b", "n", "p", "k"},
            kEveryone)),
        turn(game.Attribute(kScene, "turn", players, kEveryone)),
        en_passant(game.Attribute(kScene, "en_passant", Kind<Square>(board), kEveryone)),
        halfmoves(game.Attribute(kScene, "halfmove_clock", Range{0, kMaxCount}, kEveryone)),
        fullmove(game.Attribute(kScene, "fullmove", Range{1, kMaxCount}, kEveryone)),
        castles{game.Attribute(players, "may_castle_short", kFlag, kEveryone),
                game.Attribute(players, "may_castle_long", kFlag, kEveryone)} {}

  Position Read(const State& s) const {
    Position position{.turn = static_cast<Colour>(s.Get(turn).index()),
                      .en_passant = s.Get(en_passant),
                      .halfmoves = s.Get(halfmoves),
                      .fullmove = s.Get(fullmove)};
    for (int index = 0; index < 64; ++index) {
      const Square square = Square::AtIndex(index);
      if (s.Get(piece, square) != Piece::kNone)
        position.placement.Put(square, s.Get(piece, square));
    }
    for (int right = 0; right < 4; ++right) {
      if (s.Get(castles[right % 2], Actor::InSeat(right / 2))) {
        position.castling |= Squares::Of(kCorners[right]);
      }
    }
    // A saved state may come from anywhere, and the tables of moves check nothing.
    if (!s.Get(turn) || !position.IsPlayable()) throw RuleError("this is no position of chess");
    return position;
  }

  // Of the pieces, only those on `changed`.
  void Write(Impact& s, const Position& position, Squares changed) const {
    for (const Square square : changed) s.Set(piece, square, position.placement.At(square));
    for (int right = 0; right < 4; ++right) {
      s.Set(castles[right % 2], Actor::InSeat(right / 2),
            position.castling.Contains(kCorners[right]));
    }
    s.Set(turn, Actor::InSeat(static_cast<int>(position.turn)));
    s.Set(en_passant, position.en_passant);
    s.Set(halfmoves, position.halfmoves);
    s.Set(fullmove, position.fullmove);
    s.Annotate(kScene, "position", [&] { return FenOf(position); }, kEveryone);
  }

  Attribute<Square, Names<Piece>> piece;
  Attribute<Scene, Kind<Actor>> turn;
  Attribute<Scene, Kind<Square>> en_passant;
  Attribute<Scene, Range> halfmoves;
  Attribute<Scene, Range> fullmove;
  std::array<Attribute<Actor, Flag>, 2> castles;
};

// The quiet moves, oldest first. Taking them back gives every position that could come again.
class History {
 public:
  History(GameBuilder& game, const Kind<Square>& board, int capacity)
      : moves_(game.Pool<QuietMove>("quiet_move", capacity)),
        from_(game.Attribute(moves_, "from", board, kEveryone)),
        to_(game.Attribute(moves_, "to", board, kEveryone)) {
    game.Annotate(moves_, "bookkeeping", "yes");
  }

  void Record(Impact& s, const Position& before, Ply ply, const Position& after) const {
    if (after.halfmoves == 0 || before.en_passant || before.castling != after.castling) {
      for (const QuietMove move : s.All(moves_)) s.Destroy(moves_, move);
      return;
    }
    const QuietMove move = s.Create(moves_);
    s.Set(from_, move, ply.from);
    s.Set(to_, move, ply.to);
  }

  // How often the position has stood, this time included.
  int Occurrences(const State& s, const Placement& now) const {
    std::array<Piece, 64> then = now.pieces();
    int occurrences = 1;
    for (int row = s.Count(moves_); row > 0; --row) {
      const QuietMove move{{row}};
      std::swap(then.at(s.Get(from_, move).index()), then.at(s.Get(to_, move).index()));
      if ((s.Count(moves_) - row) % 2 == 1 && then == now.pieces()) ++occurrences;
    }
    return occurrences;
  }

 private:
  Pool<QuietMove> moves_;
  Attribute<QuietMove, Kind<Square>> from_;
  Attribute<QuietMove, Kind<Square>> to_;
};

int MostQuietPlies(Draws draws) { return draws == Draws::kAuto ? 100 : 150; }

Ending EndingOf(const State& s, const Position& position, bool can_move, Draws draws,
                const History& history) {
  if (!can_move) return position.InCheck() ? Ending::kCheckmate : Ending::kStalemate;
  if (draws == Draws::kOff) return Ending::kNone;
  if (position.placement.CannotMate()) return Ending::kMaterial;
  if (position.halfmoves >= MostQuietPlies(draws)) return Ending::kNoProgress;
  const bool repeats =
      history.Occurrences(s, position.placement) >= (draws == Draws::kAuto ? 3 : 5);
  return repeats ? Ending::kRepetition : Ending::kNone;
}

Position StartOf(GameBuilder& game) {
  const absl::StatusOr<Position> start =
      ParseFen(game.Setting("fen", std::string(kStartFen), "The position to start from."));
  if (!start.ok()) throw SettingError("chess: fen: " + std::string(start.status().message()));
  return *start;
}

void Describe(GameBuilder& game, const Kind<Actor>& players, const Board<Square>& board) {
  game.Annotate(board, "board_color", "#ecdcb9 #a9805a");
  game.Annotate(board, "symbol", "- ♛ ♜ ♝ ♞ ♟ ♚ ♛ ♜ ♝ ♞ ♟ ♚");
  game.Annotate(board, "color", "- #fff #fff #fff #fff #fff #fff #16181d");
  game.Annotate(board, "labels",
                "Q=white_queen R=white_rook B=white_bishop N=white_knight P=white_pawn "
                "K=white_king q=black_queen r=black_rook b=black_bishop n=black_knight "
                "p=black_pawn k=black_king");
  game.Annotate(players, "color", "#fff #16181d");
  game.Annotate(board, "turned_for", "black");
  game.Annotate(kScene, "labels", "q=queen r=rook b=bishop n=knight");
  game.Annotate(kScene, "hide", "en_passant halfmove_clock may_castle_short may_castle_long");
}

void Declare(GameBuilder& game) {
  const Position start = StartOf(game);
  const Draws draws =
      game.Setting("draws", Names<Draws>{"auto", "fide", "off"},
                   "auto: threefold and 50 moves. fide: fivefold and 75. off: by stalemate alone.");
  game.StepLimit(kStepLimit);

  const auto players = game.Actors("player", {"white", "black"});
  const auto board = game.Board<Square>("square", Grid::Lettered(8, 8, Grid::RowOne::kBottom));
  const Columns columns(game, players, board);
  Describe(game, players, board);
  const auto ending =
      game.Attribute(kScene, "ending",
                     Names<Ending>{"none", "checkmate", "stalemate", "insufficient_material",
                                   "repetition", "no_progress"},
                     kEveryone);
  const History history(game, board, draws == Draws::kOff ? 1 : MostQuietPlies(draws));
  const auto movable = game.Index(kScene, "movable", Subsets(board));
  const auto targets = game.Index(board, "targets", Subsets(board));
  const Names<Role> promotions{"none", "q", "r", "b", "n"};
  const auto moved =
      game.Event("moved", Field{"from", board}, Field{"to", board}, Field{"promotion", promotions});

  const auto list_moves = [=](Impact& s, const Position& position) {
    Squares pieces;
    for (const Square from : position.placement.Of(position.turn)) {
      s.Set(targets, from, position.Targets(from));
      if (s.Get(targets, from)) pieces |= Squares::Of(from);
    }
    s.Set(movable, pieces);
  };
  const auto arrive = [=](Impact& s, const Position& position, Squares changed) {
    columns.Write(s, position, changed);
    list_moves(s, position);
    s.Set(ending, EndingOf(s, position, static_cast<bool>(s.Get(movable)), draws, history));
    if (s.Get(ending) == Ending::kCheckmate) s.Win(players.After(s.Get(columns.turn)));
  };

  game.OnStart([=](Impact& s) { arrive(s, start, start.placement.Occupied()); });
  game.OnRestore([=](Impact& s) { list_moves(s, columns.Read(s)); });

  game.Action("move")
      .When([=](const State& s, Actor me) {
        return s.Get(columns.turn) == me && s.Get(ending) == Ending::kNone;
      })
      .ChooseIn("from", board, [=](const State& s, Actor) { return s.Get(movable); })
      .ChooseIn("to", board,
                [=](const State& s, Actor, Square from) { return s.Get(targets, from); })
      .ChooseAmong("promotion", promotions,
                   [=](const State& s, Actor, Square from, Square to, const auto& offer) {
                     if (!Promotes(s.Get(columns.piece, from), to)) return offer(Role::kNone);
                     for (const Role role : kPromotions) offer(role);
                   })
      .Then([=](Impact& s, Actor, Square from, Square to, Role promotion) {
        const Ply ply{from, to, promotion};
        const Position before = columns.Read(s);
        Position after = before;
        after.Play(ply);
        if (draws != Draws::kOff) history.Record(s, before, ply, after);
        const Squares were = before.placement.Occupied();
        const Squares are = after.placement.Occupied();
        arrive(s, after, (were - are) | (are - were) | Squares::Of(to));
        s.Emit(moved, kEveryone, from, to, promotion);
      })
      .Spelled("{from}{to}{promotion}");

  game.Heuristic("Material, the centre, and a piece that can be taken.",
                 [=](const State& s, Actor me) {
                   return Evaluate(columns.Read(s)) * (me == players.first() ? 1 : -1);
                 });
}

}  // namespace
}  // namespace chess

GameDefinition Chess() {
  return {.name = "chess",
          .version = 1,
          .summary = "Checkmate the other king. Moves are written as in UCI: e2e4, e1g1, e7e8q.",
          .declare = chess::Declare};
}

}  // namespace odeon
