#include <absl/strings/str_cat.h>

#include <algorithm>

#include "training/train_stream.h"

namespace odeon::harness {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::SizeIs;

// One move, whose choices take three digits and one.
void DeclareDial(GameBuilder& game) {
  game.Actors("player", {"only"});
  const Range numbers{-5, 2'000'000};
  const auto number = game.Attribute(kScene, "number", numbers, kEveryone);
  const auto done = game.Attribute(kScene, "done", kFlag, kEveryone);
  game.Action("dial")
      .When([=](const State& s, Actor) { return !s.Get(done); })
      .ChooseAmong("number", numbers,
                   [](const State&, Actor, const auto& offer) {
                     for (const int each : {-5, 1018, 1019, 1020, 2'000'000}) offer(each);
                   })
      .ChooseAmong(
          "sign", Range{-1, 1},
          [](const State&, Actor, int chosen, const auto& offer) { offer(chosen < 0 ? -1 : 1); })
      .Then([=](Impact& s, Actor, int chosen, int /*sign*/) {
        s.Set(number, chosen);
        s.Set(done, true);
      });
}

TEST(Masks, AgreeWithPromptsAndWithWhatIsAccepted) {
  const TestServer server;
  for (const char* game : {"othello", "leduc_poker", "caves", "coffee_shop", "lander"}) {
    SCOPED_TRACE(game);
    TrainStream stream(*server, GameIs(game) + "count: 1 refuse_illegal: true");
    Random random(1);
    std::vector<Row> rows = stream.Reset();
    for (int step = 0; step < 6 && rows.at(0).acts(); ++step) {
      const Row& row = rows[0];
      const v1::Prompt prompt = stream.Look(0, row.seat, "encoding: ENCODING_COMPACT");
      std::vector<int64_t> offered(prompt.indexes().begin(), prompt.indexes().end());
      if (prompt.may_decline()) offered.push_back(stream.layout().decline());
      EXPECT_THAT(row.legal, ElementsAreArray(offered));
      for (int64_t action = 0; action < stream.layout().actions(); ++action) {
        if (std::ranges::binary_search(row.legal, action)) continue;
        EXPECT_THAT(stream.Try(StepOf({{0, row.seat, action}})).status(),
                    Fails(absl::StatusCode::kInvalidArgument, "is not legal"));
      }
      rows = stream.Step(AnyActs(rows, random));
    }
  }
}

TEST(Picks, TakeTheActionAndThenEachChoice) {
  const TestServer server;
  TrainStream stream(*server, GameIs("artillery") + "count: 1 report_all: true");
  const Row action = stream.Reset().at(0);
  EXPECT_THAT(action.legal, ElementsAre(0, 1));
  const std::vector<Row> near = stream.Step({{0, 0, 1}});
  ASSERT_THAT(near, ElementsAre(IsRow(0, v1::STANDING_ACTS)));
  EXPECT_THAT(near[0].legal, SizeIs(99)) << "nothing lies beyond 100";
  EXPECT_NE(near[0].tensor, action.tensor);
  EXPECT_THAT(stream.Step({{0, 0, 96}}).at(0).legal, ElementsAre(97, 98, 99));
  const std::vector<Row> next = stream.Step({{0, 0, 99}});
  ASSERT_THAT(next, SizeIs(2));
  EXPECT_TRUE(next[1].acts());

  stream.Step({{0, 1, 1}});
  EXPECT_EQ(stream.Step({{0, 1, 99}}).at(1).standing, v1::STANDING_ILLEGAL);
}

TEST(Picks, SpellALargeChoiceInDigits) {
  Catalogue games = TestGames();
  games.Add({"dial", 1, "Dial a number.", DeclareDial});
  const TestServer server({}, games);
  TrainStream stream(*server, GameIs("dial") + "count: 1");
  const auto pick = [&](int64_t action) { return stream.Step({{0, 0, action}}).at(0).legal; };
  stream.Reset();
  EXPECT_THAT(pick(0), ElementsAre(0, 1));
  EXPECT_THAT(pick(0), ElementsAre(0, 1));
  EXPECT_THAT(pick(0), ElementsAre(0, 1023));
  EXPECT_THAT(pick(0), ElementsAre(0));

  stream.Reset();
  pick(0);
  EXPECT_THAT(pick(1), ElementsAre(929));
  EXPECT_THAT(pick(929), ElementsAre(133));
  EXPECT_THAT(pick(133), ElementsAre(2));
  EXPECT_THAT(pick(2), SizeIs(0));
  EXPECT_EQ(ValueIn(stream.Look(0, 0).view(), "scene", "number"), "2000000");
}

TEST(Picks, AreLeftOutForWholeMoves) {
  const TestServer server;
  for (const char* open : {"whole_moves: true", "seat: 1 opponents {}"}) {
    TrainStream stream(*server, GameIs("artillery") + "count: 1 " + open);
    stream.Reset();
    EXPECT_THAT(stream.Look(0, 0).actions(), SizeIs(2));
    EXPECT_THAT(stream.Do("ask {action: 1 chosen: 95}").options,
                Is("choice: 'far' runs {first: 96 last: 100}"));
    EXPECT_EQ(stream.Step({{0, 0, 7 * 300 + 9}}).at(0).seat, 1);
    EXPECT_EQ(ValueIn(stream.Look(0, 1).view(), "scene", "shell[1]"), "9");
  }
}

}  // namespace
}  // namespace odeon::harness
