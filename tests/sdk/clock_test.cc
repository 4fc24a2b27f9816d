// Clocks, resignation and a server's limits, as a controller meets them.

#include "sdk/served.h"

namespace odeon {
namespace {

using std::chrono::milliseconds;
using std::chrono::minutes;
using testing::ElementsAre;
using Timed = ServedTest;
using Crowded = ServedTest;

Answer Dawdle(const Seating& /*seating*/, Turn& turn) {
  AwaitCancellation(turn);
  return turn.moves().front();
}

TEST_F(Timed, ATurnKnowsItsTimeAndItsBank) {
  const Entrant timed = Acting([](const Seating&, Turn& turn) {
    EXPECT_TRUE(turn.time_left() > minutes(1) && turn.time_left() <= minutes(2));
    EXPECT_TRUE(turn.bank() > minutes(9) && turn.bank() <= minutes(10));
    EXPECT_EQ(turn.increment(), milliseconds(0));
    return turn.moves().front();
  });
  Play({.game = "kuhn_poker", .clock = Clock{.move_time = minutes(2), .bank = minutes(10)}},
       {timed, timed});
  const Entrant untimed = Acting([](const Seating&, Turn& turn) {
    EXPECT_FALSE(turn.time_left() || turn.bank());
    return turn.moves().front();
  });
  Play({.game = "kuhn_poker"}, {untimed, untimed});
}

TEST_F(Timed, ATurnKnowsItsIncrementAlsoWhenAskedAgain) {
  const Entrant timed = Acting([](const Seating&, Turn& turn) {
    EXPECT_EQ(turn.increment(), milliseconds(1500));
    return turn.moves().front();
  });
  const Clock clock{.bank = minutes(10), .increment = milliseconds(1500)};
  const std::string id = Play({.game = "kuhn_poker", .clock = clock}, {timed, timed}).at(0).id;
  EXPECT_EQ(client().AskAgain({.match_id = id}, timed.make).value().agreed, 1);
}

TEST_F(Timed, ASlowControllerForfeitsAndIsCancelled) {
  const MatchResult result =
      Play({.game = "tic_tac_toe", .clock = Clock{.move_time = milliseconds(50)}},
           {Acting(Dawdle), First()})
          .at(0);
  EXPECT_EQ(result.end, MatchEnd::kForfeit);
  EXPECT_THAT(result.forfeited_seats, ElementsAre(0));
  EXPECT_THAT(result.returns, ElementsAre(-1, 1));
}

TEST_F(Timed, ASlowControllerHasItsDefaultActionsPlayed) {
  const Clock clock{.move_time = milliseconds(20), .late_plays_default = true};
  const MatchResult result =
      Play({.game = "scramble", .clock = clock}, std::vector(4, Acting(Dawdle))).at(0);
  EXPECT_EQ(result.end, MatchEnd::kFinished);
  EXPECT_TRUE(admin().ReplayOf(result.id).moves(0).late());
  EXPECT_THAT(TryPlay({.game = "tic_tac_toe", .clock = clock}, {First(), First()}),
              FailsWith(absl::StatusCode::kInvalidArgument, "no default action"));
}

TEST_F(Timed, AControllerResigns) {
  const Entrant quitter = Acting([](const Seating&, Turn& turn) { return turn.Resign(); });
  const MatchResult result = Play({.game = "tic_tac_toe"}, {First(), quitter}).at(0);
  EXPECT_EQ(result.reason, "seat 1 resigned");
  EXPECT_EQ(result.steps, 1);
}

TEST_F(Crowded, ARunKeepsWithinItsShare) {
  server_options().limits.live_matches = 20;
  Start(/*workers=*/2);
  Play({.game = "kuhn_poker", .count = 100}, {Random(), Random()});
  EXPECT_EQ(client().CreateMatches({.game = "kuhn_poker", .count = 5}).status(), absl::OkStatus());
  EXPECT_THAT(TryPlay({.game = "kuhn_poker", .count = 100}, {Random(), Random()}),
              FailsWith(absl::StatusCode::kResourceExhausted, "share of 5 live matches"));
}

TEST_F(Crowded, ASeatsTokenIsEnoughWhereNoGuestsAreAdmitted) {
  server_options().guests = false;
  Start(/*workers=*/1);
  const auto matches = admin().Create("game: 'endless' count: 2");
  Connect({.server = address(), .token = matches[0].seat_tokens(0)});
  const std::vector<SeatClaim> claims = {{matches[0].seat_tokens(0), First().make},
                                         {matches[1].seat_tokens(0), First().make}};
  std::map<std::string, int> steps;
  const auto keep = [&](const MatchResult& result) {
    EXPECT_EQ(result.end, MatchEnd::kTruncated);
    steps[result.id] = result.steps;
  };
  EXPECT_EQ(client().PlaySeats(claims, {.on_result = keep}), absl::OkStatus());
  // Of the other match it knows only what its seat was told.
  EXPECT_THAT(steps,
              ElementsAre(testing::Pair(matches[0].id(), 20), testing::Pair(matches[1].id(), 0)));
}

}  // namespace
}  // namespace odeon
