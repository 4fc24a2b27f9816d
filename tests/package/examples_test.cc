// Runs what the scripts of this folder have installed and built.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "cli/program_fixture.h"

namespace odeon {
namespace {

using testing::MatchesRegex;

int WinsOfSeat(int seat, const std::vector<Record>& matches) {
  return std::ranges::count_if(matches,
                               [&](const Record& match) { return match["returns"][seat] > 0; });
}

class Example : public ProgramTest {
 protected:
  Environment Variables(const std::string& server = "", const std::string& token = "") const {
    return {{"ODEON_DATA", data_folder()},
            {"ODEON_SERVER", server},
            {"ODEON_TOKEN", token},
            {"ODEON_TLS_CA", ""}};
  }

  // `words` begins with a path under SCRATCH.
  Outcome RunBuilt(Words words, const std::string& server = "") const {
    words[0] = SCRATCH "/" + words[0];
    return Process(std::move(words), Variables(server)).Finish();
  }
};

TEST_F(Example, TheGamePassesItsOwnTests) {
  EXPECT_THAT(RunBuilt({"game/tricks_test"}), Prints("[  PASSED  ] 2 tests."));
}

TEST_F(Example, TheGamePassesTheCheck) {
  const Outcome checked = RunBuilt({"game/tricks", "game", "check", "tricks"});
  EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
}

TEST_F(Example, MctsBeatsRandomAtTheGameAndTheReplaysHold) {
  const Outcome played = RunBuilt({"game/tricks", "match", "tricks", "random", "mcts:200",
                                   "--count", "200", "--seed", "1", "--json"});
  ASSERT_EQ(played.status, 0) << played.err;
  const Outcome by_chance = RunBuilt({"game/tricks", "match", "tricks", "random", "random",
                                      "--count", "200", "--seed", "1", "--json"});
  EXPECT_GT(WinsOfSeat(1, ParseLines(played.out)), WinsOfSeat(1, ParseLines(by_chance.out)) + 10);

  const Outcome verified = RunBuilt({"game/tricks", "replay", "verify", "--all", "--json"});
  ASSERT_EQ(verified.status, 0) << verified.out << verified.err;
  EXPECT_EQ(Record::parse(verified.out).at("verified"), 400);
}

TEST_F(Example, APersonCanPlayTheGameAgainstMcts) {
  const std::string program = SCRATCH "/game/tricks";
  Process play({program, "play", "tricks", "--vs", "mcts:10", "--seat", "1"}, Variables());
  EXPECT_THAT(play.AwaitOutput("play <card>:"), testing::ContainsRegex("lead [JQKA][CHS]"));
  play.Type("quit\n");
  EXPECT_EQ(play.Finish().status, 0);
}

TEST_F(Example, TheInstalledProgramPlays) {
  EXPECT_THAT(RunBuilt({"prefix/bin/odeon", "match", "tic_tac_toe", "first", "first", "--json"}),
              Prints("finished"));
}

TEST_F(Example, TheBotBeatsRandomHoweverItIsBuilt) {
  const RunningServer server = Serve();
  for (const char* bot : {"bot/rollout", "fetched_bot/rollout"}) {
    const Outcome outcome = RunBuilt({bot}, server.grpc);
    EXPECT_EQ(outcome.status, 0) << bot << ": " << outcome.err;
    EXPECT_THAT(outcome.out, MatchesRegex("won (9[5-9]|100) of 100\n")) << bot;
  }
}

TEST_F(Example, TheBotPlaysEveryBuiltInGameAsAnEntrant) {
  const RunningServer server = Serve();
  const std::string token = OnlyRecord({"player", "add", "rollout"})["token"];
  Process bot({SCRATCH "/bot/rollout"}, Variables(server.grpc, token));
  const std::string other_token = OnlyRecord({"player", "add", "other"})["token"];
  const auto other = Start({"bot", "random", "--token", other_token});

  const std::vector<Record> games = Records({"game", "list"});
  ASSERT_FALSE(games.empty());
  for (const Record& game : games) {
    Words create = {"live", "create", game["name"], "--seed", "1"};
    const Record shown = OnlyRecord({"game", "show", game["name"]});
    if (shown["seats"].size() > 1) create.emplace_back("other");
    create.emplace_back("rollout");
    // Each of its playouts runs to the end.
    if (game["name"] == "skirmish") create.emplace_back("--set=turns=50");
    const bool arcade = std::ranges::any_of(
        shown["settings"], [](const Record& setting) { return setting["name"] == "time_limit"; });
    if (arcade) create.emplace_back("--set=time_limit=1");
    const std::string id = OnlyRecord(create)["id"];
    EXPECT_EQ(bot.AwaitOutput("\n"), id + (arcade ? " truncated\n" : " finished\n"))
        << game["name"];
  }
}

TEST_F(Example, TheBotNamesAGameThatTheServerLacks) {
  const RunningServer server = Serve();
  EXPECT_THAT(RunBuilt({"bot/rollout", "conect_four"}, server.grpc), FailsWith(1, "connect_four"));
}

}  // namespace
}  // namespace odeon
