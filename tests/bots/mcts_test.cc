#include <gmock/gmock.h>

#include <set>

#include "bots/fresh_turn.h"
#include "games/table.h"
#include "games/test_games.h"
#include "odeon/bots/built_in.h"
#include "odeon/engine/move_text.h"

namespace odeon {
namespace {

using std::chrono::milliseconds;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::ThrowsMessage;

std::unique_ptr<Controller> Bot(const std::string& spec, uint64_t seed = 1) {
  return MakeBot(spec, DeriveSeed(seed, "test", 0), TestGames()).value();
}

std::string Choice(const std::string& spec, const Table& table, int seat, uint64_t seed = 1) {
  FreshTurn turn(table.game(), table.state(), seat);
  return MoveText(turn.schema(), Bot(spec, seed)->Act(turn).value());
}

struct Record {
  int wins = 0;
  int losses = 0;
  int total = 0;
};

// The seats change places from game to game.
Record Duel(const std::string& game, const std::string& spec, const std::string& rival, int games) {
  Record record;
  const auto rules = TestGame(game);
  for (int index = 0; index < games; ++index) {
    const int own = index % 2;
    const std::array bots = {Bot(own == 0 ? spec : rival, index),
                             Bot(own == 1 ? spec : rival, ~index)};
    Table table(rules, index);
    while (!table.over()) {
      std::vector<SeatMove> moves;
      for (const int seat : {0, 1}) {
        if (!rules->CanAct(table.state(), seat)) continue;
        FreshTurn turn(*rules, table.state(), seat);
        moves.push_back({seat, bots[seat]->Act(turn).value()});
      }
      table.Step(moves);
    }
    record.wins += table.returns()[own] > 0 ? 1 : 0;
    record.losses += table.returns()[own] < 0 ? 1 : 0;
    record.total += table.returns()[own];
  }
  return record;
}

TEST(Mcts, NeverLosesTicTacToe) {
  EXPECT_EQ(Duel("tic_tac_toe", "mcts:1000", "random", 200).losses, 0);
  const Record mirror = Duel("tic_tac_toe", "mcts:1000", "mcts:1000", 20);
  EXPECT_EQ(mirror.wins + mirror.losses, 0);
}

TEST(Mcts, TakesAtLeast95PercentOfConnectFour) {
  EXPECT_GE(Duel("connect_four", "mcts:1000", "random", 100).wins, 95);
}

TEST(Mcts, BeatsRandomAtOthelloAndChess) {
  EXPECT_GE(Duel("othello", "mcts:200", "random", 10).wins, 9);
  EXPECT_GE(Duel("chess", "mcts:500", "random", 6).wins, 5);
}

TEST(Mcts, BeatsRandomWithHiddenCardsAndWithMovesMadeAtOnce) {
  EXPECT_GT(Duel("leduc_poker", "mcts:300", "random", 400).total, 200);
  EXPECT_GE(Duel("goofspiel", "mcts:300", "random", 40).wins, 26);
}

TEST(Mcts, FindsAMateInTwo) {
  const Table table(TestGame("chess", {{"fen", "r6k/6pp/8/8/8/8/4R3/4R1K1 w - -"}}));
  EXPECT_EQ(Choice("mcts:5000", table, 0), "e2e8");
}

TEST(Mcts, UsesAGamesHeuristicUnlessToldNotTo) {
  const Table table(TestGame("chess", {{"fen", "4k3/pppppppp/8/3q4/4P3/8/PPPP1PPP/4K3 w - -"}}));
  std::set<std::string> with;
  std::set<std::string> without;
  for (uint64_t seed = 0; seed < 10; ++seed) {
    with.insert(Choice("mcts:200", table, 0, seed));
    without.insert(Choice("mcts:200,heuristic=off,depth=0", table, 0, seed));
  }
  EXPECT_THAT(with, testing::ElementsAre("e4d5"));
  EXPECT_THAT(without, Not(SizeIs(1)));
  EXPECT_THAT(std::string(table.view(0).MetadataOf({}, "heuristic")), HasSubstr("Material"));
}

TEST(Mcts, PlaysAlikeWhateverTheOtherSeatHolds) {
  std::map<int64_t, std::set<std::string>> by_own_card;
  for (uint64_t deal = 0; deal < 60; ++deal) {
    Table table(TestGame("kuhn_poker"), deal);
    table.PlayInTurn({"bet"});
    by_own_card[table.view(1).Get("player", "card", 2).value()].insert(Choice("mcts", table, 1));
  }
  EXPECT_THAT(by_own_card[1], testing::ElementsAre("pass"));
  EXPECT_THAT(by_own_card[2], SizeIs(1));
  EXPECT_THAT(by_own_card[3], testing::ElementsAre("bet"));
}

TEST(Mcts, RefusesAGameThatItCannotSample) {
  const Table table(TestGame("smuggler"));
  const auto names_it = HasSubstr("mcts cannot play smuggler: smuggler can hide scene.cove");
  const Entrant bot = FindBot("mcts", TestGames()).value();
  EXPECT_THAT(std::string(bot.check(table.game().schema()).message()), names_it);
  EXPECT_THAT([&] { Choice("mcts", table, 0); }, ThrowsMessage<std::invalid_argument>(names_it));
}

// A turn with time that stands still, so that nothing here depends on the machine's speed.
class ClockedTurn final : public FreshTurn {
 public:
  using Time = std::optional<std::chrono::microseconds>;

  ClockedTurn(const Table& table, Time left, Time bank, bool cancelled = false)
      : FreshTurn(table.game(), table.state(), 0),
        left_(left),
        bank_(bank),
        cancelled_(cancelled) {}

  Time time_left() const override { return left_; }
  Time bank() const override { return bank_; }
  bool cancelled() const override { return cancelled_; }

 private:
  Time left_;
  Time bank_;
  bool cancelled_;
};

std::string NoteOf(const std::string& spec, ClockedTurn turn) {
  EXPECT_TRUE(turn.Allows(Bot(spec)->Act(turn)));
  EXPECT_EQ(turn.annotations().at(0).key, "search");
  return turn.annotations().at(0).value;
}

TEST(Mcts, StopsAtItsSimulationsOrItsClockWhicheverComesFirst) {
  const Table table(TestGame("chess"));
  const std::chrono::hours long_time(10);
  EXPECT_THAT(NoteOf("mcts", {table, {}, {}}), EndsWith(" 1000 simulations"));
  EXPECT_THAT(NoteOf("mcts, Simulations=77", {table, long_time, long_time}),
              EndsWith(" 77 simulations"));
  const std::string endless = "mcts:10000000";
  EXPECT_THAT(NoteOf(endless, {table, milliseconds(1), {}}), EndsWith(" 0 simulations"));
  EXPECT_THAT(NoteOf(endless, {table, long_time, milliseconds(100)}), EndsWith(" 0 simulations"));
  EXPECT_THAT(NoteOf(endless, {table, {}, {}, true}), EndsWith(" 0 simulations"));
  EXPECT_THAT(NoteOf(endless, {table, milliseconds(100), {}}), Not(HasSubstr(" 10000000 ")));
  EXPECT_THAT(NoteOf("mcts,movetime=20", {table, {}, {}}), Not(HasSubstr(" 10000000 ")));
}

TEST(Mcts, NamesAWrongParameter) {
  const std::map<std::string, std::string> causes = {
      {"mcts:0", R"(simulations must be a whole number from 1 to 10000000, not "0")"},
      {"mcts:many", R"(not "many")"},
      {"mcts:10000001", "from 1 to 10000000"},
      {"mcts,dept=3", R"(unknown parameter "dept"; did you mean "depth"?)"},
      {"mcts,exploration=nan", "exploration must be a number from 0 to 100"},
      {"mcts,heuristic=maybe", "heuristic must be on or off"},
      {"mcts,100", R"(has "100" where a parameter is KEY=VALUE)"}};
  for (const auto& [spec, cause] : causes) {
    const absl::Status status = FindBot(spec).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << spec;
    EXPECT_THAT(std::string(status.message()), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace odeon
