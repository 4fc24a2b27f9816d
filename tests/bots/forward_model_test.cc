#include "odeon/bots/forward_model.h"

#include <gmock/gmock.h>

#include <set>

#include "games/table.h"
#include "games/test_games.h"
#include "odeon/engine/drawing.h"
#include "odeon/engine/move_text.h"

namespace odeon {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::Lt;
using ::testing::Pair;
using ::testing::SizeIs;
using ::testing::ThrowsMessage;

ForwardModel ModelOf(const Table& table) {
  return ForwardModel::For(table.game().schema(), TestGames()).value();
}

Move MoveOf(const Table& table, const std::string& text) {
  return ParseMove(table.game().schema(), text).value();
}

TEST(ForwardModel, WithNothingHiddenItPlaysOnAsTheMatchDoes) {
  for (const char* name : {"chess", "othello", "lander"}) {
    FastChance luck(1);
    Table table(TestGame(name));
    const ForwardModel model = ModelOf(table);
    while (!table.over()) {
      std::vector<SeatMove> moves = table.Pick(luck);
      State state = model.Sample(table.view(0), 0, luck);
      model.Step(state, moves, luck);
      table.Step(moves);
      ASSERT_EQ(Draw(model.ViewOf(state, 0)), Draw(table.view(0))) << name;
      ASSERT_EQ(model.IsOver(state), table.over()) << name;
      ASSERT_EQ(model.Return(state, 0), table.returns()[0]) << name;
    }
  }
}

TEST(ForwardModel, AViewIsEnoughToForeseeARepetition) {
  FastChance luck(1);
  Table table(TestGame("chess"));
  table.PlayInTurn({"g1f3", "g8f6", "f3g1", "f6g8", "g1f3", "g8f6", "f3g1"});
  const ForwardModel model = ModelOf(table);
  const State state = model.Sample(table.view(1), 1, luck);
  State clone = state;
  model.Play(clone, 1, MoveOf(table, "f6g8"), luck);
  EXPECT_TRUE(model.IsOver(clone));
  EXPECT_FALSE(model.IsOver(state));
}

TEST(ForwardModel, AHiddenCardIsAnyOfThoseUnseenAlike) {
  FastChance luck(1);
  Table table(TestGame("leduc_poker"));
  table.PlayInTurn({"call", "call"});
  const ForwardModel model = ModelOf(table);
  std::map<int64_t, int> counts;
  for (int i = 0; i < 4000; ++i) {
    ++counts
        [model.ViewOf(model.Sample(table.view(0), 0, luck), 1).Get("player", "card", 2).value()];
  }
  EXPECT_THAT(counts, AllOf(SizeIs(4), Each(Pair(testing::_, AllOf(Gt(880), Lt(1120))))));
  EXPECT_FALSE(counts.contains(table.view(0).Get("player", "card", 1).value()));
  EXPECT_FALSE(counts.contains(table.view(0).Get("scene", "board").value()));
}

TEST(ForwardModel, MatchesThatDifferOnlyInASecretGiveTheSameSamples) {
  std::map<int64_t, std::set<uint64_t>> samples_by_own_card;
  std::set<std::string> deals;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    FastChance luck(1);
    const Table table(TestGame("kuhn_poker"), seed);
    deals.insert(Draw(table.view(Viewer::kReferee)));
    samples_by_own_card[table.view(0).Get("player", "card", 1).value()].insert(
        table.game().Digest(ModelOf(table).Sample(table.view(0), 0, luck)));
  }
  EXPECT_THAT(deals, SizeIs(6));
  EXPECT_THAT(samples_by_own_card, AllOf(SizeIs(3), Each(Pair(testing::_, SizeIs(1)))));
}

TEST(ForwardModel, AGamesSamplerKeepsPrizesThatHaveGoneFromComingAgain) {
  FastChance luck(1);
  Table table(TestGame("goofspiel", {{"cards", "3"}}));
  const int64_t first = table.view(0).Get("scene", "prize").value();
  table.Play({{0, "1"}, {1, "1"}});
  const int64_t last = 6 - first - table.view(0).Get("scene", "prize").value();
  const ForwardModel model = ModelOf(table);
  for (int i = 0; i < 20; ++i) {
    State state = model.Sample(table.view(0), 0, luck);
    std::vector<SeatMove> bids = {{0, MoveOf(table, "2")}, {1, MoveOf(table, "3")}};
    model.Step(state, bids, luck);
    EXPECT_EQ(model.ViewOf(state, 0).Get("scene", "prize"), last);
    model.PlayOut(state, luck);
    EXPECT_TRUE(model.IsOver(state));
  }
}

TEST(ForwardModel, UnderFogASampleHasTheSeatsOwnMovesAndNoneOfWhatIsOutOfSight) {
  FastChance luck(1);
  Table table(TestGame("caves"));
  const ForwardModel model = ModelOf(table);
  int hidden_gems = 0;
  const int gem = table.game().schema().FindKind("gem").value();
  for (; !table.over(); table.Step(table.Pick(luck))) {
    if (table.phase() != Phase::kPlaying) continue;
    State state = model.Sample(table.view(0), 0, luck);
    std::vector<Move> own;
    table.viewer(0).LegalMoves(table.state(), own);
    EXPECT_EQ(model.Moves(state, 0), own);
    EXPECT_EQ(FreshView(model.game(), state, Viewer::kReferee).Rows(gem), table.view(0).Rows(gem));
    hidden_gems += table.view(Viewer::kReferee).Rows(gem).size() - table.view(0).Rows(gem).size();
    model.PlayOut(state, luck);
  }
  EXPECT_GT(hidden_gems, 0);
}

TEST(ForwardModel, AReturnThatIsUnknownCannotLeaveItsRange) {
  const auto declare = [](GameBuilder& game) {
    const auto players = game.Actors("player", {"rich", "thief"}, Range{0, 5});
    const auto robbed = game.Attribute(kScene, "robbed", kFlag, kEveryone);
    game.OnStart([=](Impact& s) { s.Reward(players[0], 5); });
    game.Action("rob")
        .When([=](const State& s, Actor me) { return me == players[1] && !s.Get(robbed); })
        .Then([=](Impact& s, Actor me) {
          s.Reward(players[0], -2);
          s.Reward(me, 2);
          s.Set(robbed, true);
        });
  };
  Catalogue games;
  games.Add({"theft", 1, "", declare});
  const Table table(games.Build("theft", 1, {}).value());
  const ForwardModel model = ForwardModel::For(table.game().schema(), games).value();
  FastChance luck(1);
  State state = model.Sample(table.view(1), 1, luck);
  EXPECT_EQ(model.Return(state, 0), 0);
  model.PlayOut(state, luck);
  EXPECT_THAT(model.game().Returns(state), ElementsAre(0, 2));
}

TEST(ForwardModel, AWrongStepIsRefusedAndChangesNothing) {
  FastChance luck(1);
  const Table table(TestGame("goofspiel"));
  const ForwardModel model = ModelOf(table);
  State state = model.Sample(table.view(0), 0, luck);
  const uint64_t digest = model.game().Digest(state);
  const auto refused = [&](std::vector<SeatMove> moves, const std::string& why) {
    EXPECT_THAT([&] { model.Step(state, moves, luck); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(why)));
  };
  refused({{0, {0}}}, "needs one move of seat 1");
  refused({{0, {0}}, {0, {1}}, {1, {0}}}, "needs one move of seat 0");
  refused({{0, {0}}, {1, {13}}}, "not legal for seat 1");
  refused({{2, {0}}}, "has no seat 2");
  EXPECT_EQ(model.game().Digest(state), digest);
}

TEST(ForwardModel, IsRefusedByName) {
  const auto refusal = [](const Schema& schema, const Catalogue& games) {
    const absl::Status status = ForwardModel::For(schema, games).status();
    EXPECT_TRUE(absl::IsFailedPrecondition(status));
    return std::string(status.message());
  };
  EXPECT_EQ(refusal(TestGame("smuggler")->schema(), TestGames()),
            "smuggler can hide scene.cove, which is no card of a deck, and it declares no Sampler");
  EXPECT_EQ(refusal(TestGame("lander")->schema(), BuiltInGames()),
            "this program does not have the rules of lander version 1");
  Schema changed = TestGame("tic_tac_toe")->schema();
  changed.attributes.back().name = "victor";
  EXPECT_THAT(refusal(changed, BuiltInGames()), HasSubstr("differs from the server's"));
}

}  // namespace
}  // namespace odeon
