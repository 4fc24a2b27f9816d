#include "odeon/bots/local_turn.h"

#include <gmock/gmock.h>

#include <stdexcept>

#include "games/table.h"
#include "games/test_games.h"

namespace odeon {
namespace {

using testing::ElementsAreArray;
using testing::IsEmpty;

void ExpectTheSeatsOwn(const Table& table, const Viewer& viewer) {
  const Viewer& looking = table.viewer(viewer.who());
  const LocalTurn turn(table.game(), table.state(), viewer);
  EXPECT_THAT(turn.view().cells(), ElementsAreArray(looking.view().cells()));
  std::vector<Move> moves;
  if (turn.schema().flat()) looking.LegalMoves(table.state(), moves);
  EXPECT_THAT(turn.moves(), ElementsAreArray(moves));
}

TEST(LocalTurn, ShowsWhatTheSeatSeesThoughItsViewerOnlyKeptItsSightings) {
  for (const char* name : {"kuhn_poker", "caves", "smuggler", "scramble", "skirmish", "pong"}) {
    SCOPED_TRACE(name);
    Table table(TestGame(name));
    Viewer viewer(table.game(), 0);
    FastChance luck(1);
    int turns = 0;
    for (; !table.over() && turns < 40; table.Step(table.Pick(luck))) {
      viewer.UpdateSightings(table.state());
      if (!table.game().CanAct(table.state(), 0)) continue;
      ExpectTheSeatsOwn(table, viewer);
      ++turns;
    }
    EXPECT_GT(turns, 0);
  }
}

TEST(LocalTurn, GivesOptionsChoiceByChoiceAndRefusesWhatIsNoChoice) {
  const Table table(TestGame("artillery"));
  LocalTurn turn(table.game(), table.state(), table.viewer(0));
  constexpr int kBracket = 1;
  EXPECT_THAT(turn.moves(), IsEmpty());
  EXPECT_THAT(turn.Actions(), ElementsAreArray({0, kBracket}));
  const std::vector<ValueRun> far = turn.Options(kBracket, std::vector{20});
  ASSERT_EQ(far.size(), 1);
  EXPECT_EQ(far[0].first, 21);
  EXPECT_EQ(far[0].last, 30);
  EXPECT_THAT(turn.Options(kBracket, std::vector{-5}), IsEmpty());
  EXPECT_THROW(turn.Options(kBracket, std::vector{20, 21}), std::invalid_argument);
  EXPECT_THROW(turn.Options(2, {}), std::invalid_argument);
}

TEST(LocalTurn, KeepsNotesAndAResignationForWhoeverAsked) {
  const Table table(TestGame("tic_tac_toe"));
  LocalTurn turn(table.game(), table.state(), table.viewer(0));
  turn.Annotate("mood", "low", Turn::Readers::kEveryone);
  EXPECT_FALSE(turn.resigned());
  EXPECT_EQ(turn.Resign(), kDecline);
  EXPECT_TRUE(turn.resigned());
  EXPECT_THAT(turn.annotations(),
              testing::ElementsAre(testing::FieldsAre("mood", "low", Turn::Readers::kEveryone)));
}

}  // namespace
}  // namespace odeon
