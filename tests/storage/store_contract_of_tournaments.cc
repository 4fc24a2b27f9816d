// What TournamentStore promises.

#include "odeon/storage/tournament_store.h"
#include "storage/store_contract.h"
#include "storage/store_shorthand.h"

namespace odeon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Writes ResultsFor(int64_t tournament, int first, int count) {
  Writes writes;
  for (int number = first; number < first + count; ++number) {
    EndedMatch& match = writes.ended.emplace_back(Ended(Id(number), "log"));
    match.tournament = tournament;
    match.tournament_result = "result " + std::to_string(number);
  }
  return writes;
}

TEST_P(StoreContract, ActsAndResultsOutlastARestartAndTheirMatches) {
  const int64_t cup = store().tournaments().AddTournament("cup", {"a\0", 2}).value();
  EXPECT_THAT(store().tournaments().AddTournament("cup", "b").status(),
              FailsWith(absl::StatusCode::kAlreadyExists, "name"));
  ASSERT_THAT(store().tournaments().AddActs(cup, 1, "second", nullptr), IsOk());
  ASSERT_THAT(Commit(store(), ResultsFor(cup, 1, 3)), IsOk());
  ASSERT_EQ(store().Delete(std::array{Id(2)}).value(), 1);
  Restart();
  TournamentStore& tournaments = store().tournaments();
  EXPECT_THAT(tournaments.Acts(cup, 0, 9).value(), ElementsAre(std::string("a\0", 2), "second"));
  EXPECT_THAT(tournaments.Acts(cup, 1, 9).value(), ElementsAre("second"));
  EXPECT_THAT(tournaments.Results(cup, Id(1), 1).value(),
              ElementsAre(TournamentResult{Id(2), "result 2"}));
}

TEST_P(StoreContract, ATournamentIsFinishedWhileItsLastActsHaveAnArchive) {
  TournamentStore& tournaments = store().tournaments();
  const int64_t second = tournaments.AddTournament("é", "").value();
  const int64_t first = tournaments.AddTournament("z", "").value();
  const TournamentArchive archive{"outline", "standings"};
  ASSERT_THAT(tournaments.AddActs(first, 1, "", &archive), IsOk());
  EXPECT_THAT(
      tournaments.ListTournaments("z", 9).value(),
      ElementsAre(TournamentRecord{first, "z", true, "outline"}, TournamentRecord{second, "é"}));
  EXPECT_THAT(tournaments.UnfinishedTournaments().value(),
              ElementsAre(TournamentRecord{second, "é"}));
  EXPECT_EQ(tournaments.ArchivedStandings(first).value(), "standings");

  ASSERT_THAT(tournaments.AddActs(first, 2, "", nullptr), IsOk());
  EXPECT_EQ(tournaments.UnfinishedTournaments().value().size(), 2);
  EXPECT_EQ(tournaments.ArchivedStandings(first).value(), "");
}

TEST_P(StoreContract, AnErasedTournamentFreesItsNameAtOnceAndItsIdNever) {
  TournamentStore& tournaments = store().tournaments();
  const int64_t old = tournaments.AddTournament("cup", "acts").value();
  ASSERT_THAT(Commit(store(), ResultsFor(old, 0, 20'000)), IsOk());
  ASSERT_TRUE(tournaments.EraseTournament(old).value());
  EXPECT_THAT(tournaments.ListTournaments("", 9).value(), IsEmpty());
  EXPECT_THAT(tournaments.UnfinishedTournaments().value(), ElementsAre(TournamentRecord{old, ""}));
  while (tournaments.EraseTournament(old).value()) {
  }
  ASSERT_THAT(Commit(store(), ResultsFor(old, 20'000, 1)), IsOk());
  EXPECT_THAT(tournaments.Results(old, {}, 9).value(), IsEmpty());
  EXPECT_THAT(tournaments.Acts(old, 0, 9).value(), IsEmpty());
  EXPECT_NE(tournaments.AddTournament("cup", "acts").value(), old);
}

}  // namespace
}  // namespace odeon
