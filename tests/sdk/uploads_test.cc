// Games that the client's own program does not have.

#include "game_files.h"
#include "sdk/served.h"

namespace odeon {
namespace {

using Uploads = ServedTest;

TEST_F(Uploads, AControllerLooksAheadByTheRulesOfTheVersionThatItPlays) {
  const AddedGame brief = client().AddGame(DotFile("dot", 1)).value();
  const AddedGame longer = client().AddGame(DotFile("dot", 2)).value();
  std::vector<int> foreseen;
  const Entrant seer = Acting([&](const Seating& seating, Turn& turn) {
    const ForwardModel model = ForwardModel::For(turn.schema()).value();
    FastChance chance(seating.seed);
    State state = model.Sample(turn.view(), turn.seat(), chance);
    model.PlayOut(state, chance);
    foreseen.push_back(state.steps());
    return turn.Resign();
  });
  for (const AddedGame& game : {brief, longer}) {
    Play({.game = game.name, .version = game.version}, {seer});
  }
  EXPECT_THAT(foreseen, testing::ElementsAre(60, 120));
  EXPECT_EQ(Play({.game = "dot"}, {FindBot("mcts:3").value()}).at(0).steps, 120);
}

TEST_F(Uploads, TheFirstMistakeIsGivenAndTheOthersAreCounted) {
  const absl::Status status = client().AddGame(kFaultyFile).status();
  EXPECT_THAT(status, FailsWith(absl::StatusCode::kInvalidArgument, "[0].speed: \"fsat\""));
  EXPECT_THAT(status, FailsWith(absl::StatusCode::kInvalidArgument, "(and 1 more)"));
  EXPECT_THAT(client().AddGame("\xff").status(),
              FailsWith(absl::StatusCode::kInvalidArgument, "UTF-8"));
}

}  // namespace
}  // namespace odeon
