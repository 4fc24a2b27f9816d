// Finding ended matches.

#include <absl/strings/str_cat.h>

#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;

class Search : public testing::Test {
 protected:
  std::string Played(const std::string& seats, const std::vector<std::string>& moves) {
    Table table = server->Sit("game: 'tic_tac_toe' " + seats);
    table.Alternate(moves);
    if (moves.empty()) table.seats[0].Try("resign {}");
    return table.id;
  }

  std::vector<std::string> Found(const std::string& filter) const {
    return IdsOf(server->Get<v1::ListReplaysResponse>("filter {" + filter + "}").matches());
  }

  TestServer server;
  const std::string ann_bo = "seats {label: 'ann'} seats {label: 'bo'}";
  const std::string won = Played(ann_bo, {"1", "4", "2", "5", "3"});
  const std::string drawn = Played(ann_bo, {"5", "1", "2", "8", "3", "7", "4", "6", "9"});
  const std::string resigned = Played(ann_bo, {});
};

TEST_F(Search, ByGamePlayerEndAndOutcome) {
  server.admin().AddPlayer("cy");
  const std::string aborted =
      server.admin().Create("game: 'kuhn_poker' seats {player: 'cy'} seats {label: 'ann'}")[0].id();
  server.admin().Get<v1::AbortMatchResponse>(Field("match_id", aborted));
  EXPECT_THAT(Found("game: 'tic_tac_toe'"), ElementsAre(won, drawn, resigned));
  EXPECT_THAT(Found("game: 'goofspiel'"), IsEmpty());
  EXPECT_THAT(Found("player: 'cy'"), ElementsAre(aborted));
  EXPECT_THAT(Found("player: 'ann'"), ElementsAre(won, drawn, resigned, aborted));
  EXPECT_THAT(Found("player: 'ann' outcome: OUTCOME_WIN"), ElementsAre(won));
  EXPECT_THAT(Found("player: 'ann' outcome: OUTCOME_LOSS"), ElementsAre(resigned));
  EXPECT_THAT(Found("player: 'bo' outcome: OUTCOME_DRAW"), ElementsAre(drawn));
  EXPECT_THAT(Found("player: 'bo' end: END_FORFEIT game: 'tic_tac_toe'"), ElementsAre(resigned));
  EXPECT_THAT(Found("player: \"' OR 1 --\""), IsEmpty());
}

TEST_F(Search, SinceIncludesItsMomentAndUntilDoesNot) {
  const v1::Match match = server->MatchOf(drawn);
  const std::string moment = " {" + TextOf(match.create_time()) + "} ";
  EXPECT_THAT(Found("since" + moment), testing::Contains(drawn));
  EXPECT_THAT(Found("until" + moment), testing::Not(testing::Contains(drawn)));
  EXPECT_EQ(Found("since" + moment).size() + Found("until" + moment).size(), 3);
  EXPECT_THAT(Found("until {seconds: -5}"), IsEmpty());
  EXPECT_THAT(Found("since {seconds: 253402300799}"), IsEmpty());
}

TEST_F(Search, PagesStayStableWhileMatchesEndAndAreDeleted) {
  for (const bool newest_first : {false, true}) {
    std::vector<std::string> expected = Found("player: 'ann'");
    if (newest_first) std::ranges::reverse(expected);
    std::vector<std::string> listed;
    for (std::string token; listed.size() < expected.size();) {
      const auto page = server->Get<v1::ListReplaysResponse>(
          absl::StrCat("page_size: 1 filter {player: 'ann'} newest_first: ", newest_first, " ",
                       Field("page_token", token)));
      token = page.next_page_token();
      listed.push_back(page.matches().at(0).id());
      server.admin().Get<v1::DeleteReplaysResponse>(Field("match_ids", listed.back()));
      Played(ann_bo, {});
    }
    EXPECT_EQ(listed, expected);
  }
}

TEST_F(Search, AFilterThatCannotBeMeantIsRefused) {
  const auto status = [&](const std::string& filter) {
    return server->StatusOf<v1::ListReplaysResponse>("filter {" + filter + "}");
  };
  EXPECT_THAT(status("outcome: OUTCOME_WIN"), Fails(kInvalidArgument, "give the player"));
  EXPECT_THAT(status("since {seconds: 9000000000000000000}"), Fails(kInvalidArgument, "9999"));
  EXPECT_THAT(status("game: 'tictactoe'"), Fails(kNotFound, "did you mean \"tic_tac_toe\""));
}

}  // namespace
}  // namespace odeon::harness
