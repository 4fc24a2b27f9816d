// A controller is taken through a seat's recorded turns.

#include <stdexcept>

#include "sdk/served.h"

namespace odeon {
namespace {

using AskingAgain = ServedTest;

// Plays as `first` does, and keeps all that it is shown.
Entrant Diarist(std::string& diary) {
  const auto note = [&](const View& view, std::span<const Event> events) {
    for (const Event& event : events) diary += EventText(view.schema(), event) + "\n";
    for (const View::Note& each : view.notes()) diary += each.key + "=" + *each.value + "\n";
    diary += Draw(view);
  };
  const auto act = [&diary, note](const Seating& seating, Turn& turn) {
    note(turn.view(), turn.events());
    diary += seating.seed_commitment + std::to_string(turn.moves().size());
    diary += " gains " + std::to_string(turn.increment().count());
    turn.Annotate("length", std::to_string(diary.size()), Turn::Readers::kThisSeat);
    return First().make(seating)->Act(turn);
  };
  return Acting(act, [note](const Seating&, const View& view, std::span<const Event> events) {
    note(view, events);
  });
}

TEST_F(AskingAgain, ShowsAControllerExactlyWhatItSawInPlay) {
  for (const MatchOptions& match : std::vector<MatchOptions>{
           {.game = "kuhn_poker"},
           {.game = "smuggler"},
           {.game = "artillery"},
           {.game = "caves", .settings = {{"caves", "9"}, {"turns", "120"}}}}) {
    std::string live;
    const std::string id = Play(match, {Random(), Diarist(live)}).at(0).id;
    std::string again;
    const Comparison comparison = client().AskAgain({id, 1}, Diarist(again).make).value();
    EXPECT_FALSE(comparison.difference) << match.game;
    EXPECT_GT(comparison.agreed, 0);
    EXPECT_TRUE(again == live) << match.game;
  }
}

TEST_F(AskingAgain, ARandomBotAgreesWithItselfGivenItsSeedAlsoWhereItAsksForOptions) {
  for (const char* game : {"goofspiel", "artillery"}) {
    for (const auto& [index, result] :
         Play({.game = game, .count = 5, .seed = 8}, {Random(), Random()})) {
      EXPECT_EQ(client().AskAgain({result.id, 0, 8, index}, Random().make).value().agreed,
                *game == 'g' ? 13 : 2);
      EXPECT_TRUE(client().AskAgain({result.id, 0, 9, index}, Random().make).value().difference);
    }
  }
}

TEST_F(AskingAgain, ReportsTheFirstDecisionThatDiffersAndStopsThere) {
  const std::string id = Play({.game = "tic_tac_toe"}, {First(), First()}).at(0).id;
  int turns = 0;
  const Entrant changed = Acting([&](const Seating&, Turn& turn) {
    return ++turns < 2 ? turn.moves().front() : turn.moves().back();
  });
  const Comparison comparison = client().AskAgain({id, 1}, changed.make).value();
  EXPECT_EQ(turns, 2);
  EXPECT_EQ(comparison.agreed, 1);
  EXPECT_THAT(comparison.difference.value(),
              testing::FieldsAre(3, 2, "mark_square 4", "mark_square 9",
                                 "X O X\n4 5 6\n7 8 9\nturn O, winner -\n"));
}

TEST_F(AskingAgain, OfAForkBeginsWhereItsControllerDid) {
  const std::string id = Play({.game = "goofspiel"}, {Random(), Random()}).at(0).id;
  std::string live;
  const std::string fork = Play({.fork = ForkPoint{id, 5}}, {Diarist(live), Random()}).at(0).id;
  std::string again;
  EXPECT_EQ(client().AskAgain({fork, 0}, Diarist(again).make).value().agreed, 8);
  EXPECT_EQ(again, live);
}

TEST_F(AskingAgain, LeavesOutTheOpeningAndWhatFollowsARulingAndKeepsTheSeatsOwnClock) {
  const v1::CreatedMatch match = admin().Create(
      "game: 'chess' opening: ['e2e4', 'e7e5'] adjudication {max_moves: 3} "
      "clock {bank {seconds: 600}} "
      "seats {clock {bank {seconds: 600} increment {seconds: 7}}} seats {}")[0];
  std::string live;
  const std::vector<SeatClaim> claims = {{match.seat_tokens(0), Diarist(live).make},
                                         {match.seat_tokens(1), First().make}};
  std::string end;
  const auto hear = [&](const MatchResult& result) { end = NameOf(result.end); };
  ASSERT_EQ(client().PlaySeats(claims, {.on_result = hear}), absl::OkStatus());
  EXPECT_EQ(end, "adjudicated");
  EXPECT_THAT(live, testing::HasSubstr("gains 7000000"));
  std::string again;
  EXPECT_EQ(client().AskAgain({match.id(), 0}, Diarist(again).make).value().agreed, 3);
  EXPECT_EQ(again, live);
}

TEST_F(AskingAgain, PassesOnWhatIsThrownAndNamesWhatIsWrong) {
  const std::string id = Play({.game = "tic_tac_toe"}, {First(), First()}).at(0).id;
  const Entrant broken =
      Acting([](const Seating&, Turn&) -> Answer { throw std::range_error("here"); });
  EXPECT_THROW(client().AskAgain({id, 0}, broken.make).IgnoreError(), std::range_error);
  EXPECT_THAT(client().AskAgain({id, 2}, First().make).status(),
              FailsWith(absl::StatusCode::kInvalidArgument, "0 to 1"));
}

}  // namespace
}  // namespace odeon
