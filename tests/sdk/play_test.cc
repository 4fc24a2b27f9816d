// Runs that go well: what they report, and what makes them repeatable.

#include <mutex>
#include <set>
#include <thread>

#include "games/test_games.h"
#include "sdk/served.h"

namespace odeon {
namespace {

using ::testing::ElementsAre;
using ::testing::Key;
using ::testing::MatchesRegex;

class Playing : public ServedTest {};

TEST_F(Playing, ReportsAMatchAsTheRulesPlayIt) {
  const std::shared_ptr<const Game> game = TestGames().Build("tic_tac_toe", 0, {}).value();
  State state;
  FastChance chance(0);
  game->Start(state, chance);
  for (int step = 0; step < 7; ++step) {
    SeatMove move{step % 2, Move{static_cast<uint64_t>(step)}};
    game->Step(state, {&move, 1}, chance);
  }

  const MatchResult result = Play({.game = "tic_tac_toe"}, {First(), First()}).at(0);
  EXPECT_THAT(result.id, MatchesRegex("[0-9a-f]{32}"));
  EXPECT_EQ(result.game, "tic_tac_toe");
  EXPECT_EQ(result.steps, 7);
  EXPECT_EQ(NameOf(result.end), "finished");
  EXPECT_EQ(result.reason, "");
  EXPECT_THAT(result.returns, ElementsAre(1, -1));
  EXPECT_EQ(std::stoull(result.digest, nullptr, 16), game->Digest(state));
}

TEST_F(Playing, BotsEndEveryGame) {
  const Catalogue games = TestGames();
  for (const GameDefinition* definition : games.Latest()) {
    const int seats = BuildGame(*definition).value()->schema().seats();
    for (const Entrant& bot : {Random(), First()}) {
      SCOPED_TRACE(definition->name + " " + bot.label);
      // An arcade game takes thousands of steps, and may run into its time limit.
      const bool arcade = !definition->source.empty();
      const MatchOptions matches{.game = definition->name, .count = arcade ? 1U : 20U, .seed = 1};
      for (const auto& [index, result] : Play(matches, std::vector(seats, bot))) {
        if (arcade && result.end == MatchEnd::kTruncated) continue;
        // Nothing but its step limit ends a level of Sokoban that is not solved.
        const bool unsolved = definition->name == "sokoban" && result.returns.at(0) == 0;
        EXPECT_EQ(NameOf(result.end),
                  definition->name == "endless" || unsolved ? "truncated" : "finished");
      }
    }
  }
}

TEST_F(Playing, BrokenRulesEndTheirMatchesAndNotTheRun) {
  for (const std::string fault : {"start", "impact", "constraint", "audience", "world"}) {
    const MatchOptions matches{.game = "faulty", .settings = {{"fault", fault}}, .count = 5};
    for (const auto& [index, result] : Play(matches, {First(), First()})) {
      EXPECT_EQ(NameOf(result.end), "aborted") << fault;
      EXPECT_NE(result.reason, "") << fault;
    }
  }
}

TEST_F(Playing, CarriesMoreSeatsThanOneFrameOrRequestHolds) {
  const MatchOptions matches{.game = "endless", .settings = {{"steps", "2"}}, .count = 2500};
  for (const auto& [index, result] : Play(matches, std::vector(8, Random()), 2500)) {
    EXPECT_EQ(result.steps, 2);
    EXPECT_EQ(result.returns.size(), 8);
  }
}

TEST_F(Playing, KeepsWithinItsConcurrency) {
  std::mutex mutex;
  std::set<uint64_t> under_way;
  size_t most = 0;
  const Entrant counting = Acting(
      [&](const Seating& seating, Turn& turn) {
        const std::scoped_lock lock(mutex);
        under_way.insert(seating.match_index);
        most = std::max(most, under_way.size());
        return turn.moves().front();
      },
      [&](const Seating& seating, const View&, std::span<const Event>) {
        const std::scoped_lock lock(mutex);
        under_way.erase(seating.match_index);
      });
  Play({.game = "connect_four", .count = 50}, {counting, Random()}, 5);
  EXPECT_THAT(most, testing::AllOf(testing::Gt(1), testing::Le(5)));
}

TEST_F(Playing, NoMatchesIsNoError) {
  EXPECT_THAT(Play({.game = "tic_tac_toe", .count = 0}, {First(), First()}), testing::IsEmpty());
}

TEST_F(Playing, OneClientServesSeveralRunsAtOnce) {
  const MatchOptions matches{.game = "goofspiel", .count = 50, .seed = 1};
  Results theirs;
  std::thread other([&] { theirs = Play(matches, {Random(), Random()}); });
  const Results ours = Play(matches, {Random(), Random()});
  other.join();
  EXPECT_EQ(DigestsOf(ours), DigestsOf(theirs));
}

class Seeds : public ServedTest {
 protected:
  std::vector<std::string> Digests(const MatchOptions& matches, int concurrency = 256) {
    return DigestsOf(Play(matches, {Random(), Random()}, concurrency));
  }

  // The order in which each match of Goofspiel turned up its prizes.
  std::map<uint64_t, std::vector<int64_t>> Deals(uint64_t seed, const Entrant& opponent,
                                                 int concurrency) {
    std::mutex mutex;
    std::map<uint64_t, std::vector<int64_t>> deals;
    const Entrant noting = Acting([&](const Seating& seating, Turn& turn) {
      const std::scoped_lock lock(mutex);
      deals[seating.match_index].push_back(turn.view().Get("scene", "prize").value());
      return turn.moves().back();
    });
    Play({.game = "goofspiel", .count = 30, .seed = seed}, {noting, opponent}, concurrency);
    return deals;
  }
};

TEST_F(Seeds, GiveTheSameDealsWithAnyBotsAndConcurrency) {
  const auto deals = Deals(7, Random(), 1);
  EXPECT_EQ(Deals(7, First(), 30), deals);
  EXPECT_EQ(Deals(7, Random(), 4), deals);
  EXPECT_NE(Deals(8, Random(), 30), deals);
}

TEST_F(Seeds, GiveTheSameDigestsWithAnyWorkersAndConcurrency) {
  for (const std::string game : {"connect_four", "kuhn_poker", "goofspiel", "caves", "artillery"}) {
    const MatchOptions matches{.game = game, .count = 24, .seed = 3};
    Start(/*workers=*/1);
    const std::vector<std::string> digests = Digests(matches, 1);
    Start(/*workers=*/4);
    EXPECT_EQ(Digests(matches, 5), digests) << game;
    EXPECT_EQ(Digests(matches, 24), digests) << game;
  }
}

TEST_F(Seeds, GiveEachSeatOfEachMatchItsOwn) {
  std::mutex mutex;
  std::set<Seed> seeds;
  const Entrant noting = Acting([&](const Seating& seating, Turn& turn) {
    const std::scoped_lock lock(mutex);
    seeds.insert(seating.seed);
    return turn.moves().front();
  });
  Play({.game = "kuhn_poker", .count = 20, .seed = 1}, {noting, noting});
  EXPECT_EQ(seeds.size(), 40);
}

TEST_F(Seeds, LetOneMatchOfARunBePlayedAgain) {
  const Results run = Play({.game = "goofspiel", .count = 10, .seed = 1}, {Random(), Random()});
  const Results again =
      Play({.game = "goofspiel", .seed = 1, .first_index = 6}, {Random(), Random()});
  ASSERT_THAT(again, ElementsAre(Key(6)));
  EXPECT_EQ(again.at(6).digest, run.at(6).digest);
}

TEST_F(Seeds, AreFreshUnlessGiven) {
  const MatchOptions matches{.game = "connect_four", .count = 5};
  EXPECT_NE(Digests(matches), Digests(matches));
}

TEST_F(Seeds, GiveSeatsThatArePlayedApartTheMatchThatPlayWould) {
  const MatchOptions matches{.game = "goofspiel", .seed = 5, .first_index = 2};
  const CreatedMatch match = client().CreateMatches(matches).value().at(0);
  const auto play_seat = [&](int seat) {
    const SeatClaim claim{match.seat_tokens.at(seat), Random().make, 5, 2};
    Results results;
    const auto keep = [&](const MatchResult& result) { results[result.index] = result; };
    EXPECT_EQ(client().PlaySeats({&claim, 1}, {.on_result = keep}), absl::OkStatus());
    EXPECT_THAT(results, ElementsAre(Key(2)));
    EXPECT_EQ(results[2].id, match.id);
    EXPECT_EQ(DigestsOf(results), Digests(matches));
  };
  const std::jthread other(play_seat, 1);
  play_seat(0);
}

TEST_F(Playing, GivenSeatsOfOneMatchReportItOnce) {
  std::vector<SeatClaim> claims;
  std::vector<std::string> created;
  const std::vector matches = client().CreateMatches({.game = "scramble", .count = 3}).value();
  for (const CreatedMatch& match : matches) {
    created.push_back(match.id);
    for (const std::string& token : match.seat_tokens) claims.push_back({token, Random().make});
  }
  std::vector<std::string> reported;
  const auto keep = [&](const MatchResult& result) { reported.push_back(result.id); };
  EXPECT_EQ(client().PlaySeats(claims, {.on_result = keep}), absl::OkStatus());
  EXPECT_THAT(reported, testing::UnorderedElementsAreArray(created));

  // Taken again after the end, they report the same and make no controller.
  reported.clear();
  for (SeatClaim& claim : claims) claim.make = [](const Seating&) { return nullptr; };
  EXPECT_EQ(client().PlaySeats(claims, {.on_result = keep}), absl::OkStatus());
  EXPECT_THAT(reported, testing::UnorderedElementsAreArray(created));
}

}  // namespace
}  // namespace odeon
