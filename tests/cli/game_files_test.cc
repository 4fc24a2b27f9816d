// The commands on games that are written as JSON.

#include "game_files.h"

#include <fstream>

#include "cli/program_fixture.h"

namespace odeon {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

class GameFiles : public ProgramTest {
 protected:
  std::string Write(const std::string& name, const std::string& text) const {
    std::ofstream(home() / name) << text;
    return home() / name;
  }

  std::vector<Record> Uploaded(Words list = {"game", "list"}) const {
    std::vector<Record> games = Records(std::move(list));
    std::erase_if(games, [](const Record& game) { return game.at("uploaded") == false; });
    return games;
  }
};

TEST_F(GameFiles, CommandsAboutRulesTakeAFileAndNeedNoDataFolder) {
  const std::string file = Write("a.json", DotFile());
  EXPECT_EQ(OnlyRecord({"game", "check", file, "--count", "2"})["ok"], true);
  EXPECT_EQ(OnlyRecord({"game", "show", file})["name"], "dot");
  EXPECT_EQ(OnlyRecord({"game", "step", file, "hold", "hold"})["steps"], 2);
  EXPECT_EQ(OnlyRecord({"game", "playouts", file, "--count", "2"})["steps"], 120);
  EXPECT_EQ(OnlyRecord({"game", "perft", file, "--depth", "0"})["game"], "dot");
  EXPECT_THAT(Run({"game", "check", home() / "absent.json"}), FailsWith(1, "cannot read"));
  EXPECT_THAT(Run({"game", "step", "dot"}), FailsWith(2, "unknown game"));
  EXPECT_FALSE(exists(data_folder()));
}

TEST_F(GameFiles, EveryMistakeIsToldAtOnceWithItsFileAndPath) {
  const std::string file = Write("slips.json", kFaultyFile);
  const auto tells_both =
      testing::AllOf(HasSubstr(file + ": objects[0].components[0].speed: " +
                               "\"fsat\" is not a speed; did you mean \"fast\"?\n"),
                     HasSubstr(file + ": objects[1].components[0].speed: "));
  const Outcome checked = Run({"game", "check", file});
  EXPECT_THAT(checked, FailsWith(1, "has 2 mistakes"));
  EXPECT_THAT(checked.out, tells_both);
  const Record report = ParseLines(Run({"game", "check", file, "--json"}).out).at(0);
  EXPECT_EQ(report["ok"], false);
  EXPECT_EQ(report["mistakes"][1]["path"], "objects[1].components[0].speed");
  for (const Words& words : {Words{"game", "add", file}, Words{"match", file, "random"}}) {
    const Outcome outcome = Run(words);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, tells_both);
  }
  EXPECT_FALSE(exists(data_folder()));
}

TEST_F(GameFiles, AnAddedGameGoesByItsNameAndAnEarlierOneByItsVersion) {
  const Record first = OnlyRecord({"game", "add", Write("a.json", DotFile("dot", 1))});
  const Record second = OnlyRecord({"game", "add", Write("a.json", DotFile("dot", 2))});
  OnlyRecord({"game", "add", Write("a.json", DotFile("dot", 3)), "--dry-run"});
  EXPECT_EQ(first["name"], "dot");
  ASSERT_THAT(Uploaded(), SizeIs(1));
  EXPECT_EQ(Uploaded()[0]["version"], second["version"]);
  EXPECT_EQ(OnlyRecord({"game", "show", "dot"})["version"], second["version"]);
  EXPECT_EQ(OnlyRecord({"match", "dot", "random"})["steps"], 120);

  const std::string earlier = "dot@" + first["version"].dump();
  EXPECT_EQ(OnlyRecord({"match", earlier, "mcts:2"})["steps"], 60);
  EXPECT_EQ(OnlyRecord({"game", "playouts", earlier, "--count", "1"})["steps"], 60);
  EXPECT_EQ(Record::parse(Run({"game", "source", earlier}).out), Record::parse(DotFile("dot", 1)));
  EXPECT_THAT(Run({"game", "step", "dott"}), FailsWith(2, "\"dot\"?"));
  EXPECT_THAT(Run({"game", "source", "chess"}), FailsWith(1, "C++"));
}

TEST_F(GameFiles, ARunningServerTakesThemWithinItsLimit) {
  const RunningServer server = Serve({"--max-games", "1"});
  OnlyRecord({"game", "add", Write("a.json", DotFile()), "--server", server.grpc});
  const std::string other = Write("b.json", DotFile("other"));
  EXPECT_EQ(OnlyRecord({"game", "show", other, "--server", server.grpc})["name"], "other");
  EXPECT_THAT(Run({"game", "add", other}), FailsWith(1, "limit of 1 uploaded"));
  EXPECT_THAT(Uploaded({"game", "list", "--server", server.grpc}), SizeIs(1));
  EXPECT_THAT(Records({"live", "create", "dot", "--real-time"}), SizeIs(1));
  EXPECT_THAT(Run({"live", "create", "skirmish", "--real-time"}), FailsWith(2, "no pace"));
  EXPECT_THAT(Run({"live", "create", "dot", "--real-time", "--tick", "1"}),
              FailsWith(2, "not both"));
}

TEST_F(GameFiles, AnEditedCopyOfABuiltInGameIsPlayedWithoutReplacingIt) {
  Record kaboom = Record::parse(Run({"game", "source", "kaboom"}).out);
  EXPECT_EQ(OnlyRecord({"game", "add", Write("kaboom.json", kaboom.dump(2))})["version"], 1);
  kaboom["time_limit"] = 1;
  const std::string file = Write("kaboom.json", kaboom.dump(2));
  EXPECT_THAT(Run({"game", "add", file}), FailsWith(1, "another name"));
  const Record match = OnlyRecord({"match", file, "first"});
  EXPECT_EQ(match["steps"], 60);
  EXPECT_EQ(OnlyRecord({"replay", "show", match["id"]})["version"],
            OnlyRecord({"game", "show", file})["version"]);
  EXPECT_EQ(OnlyRecord({"game", "show", "kaboom"})["version"], 1);
}

TEST_F(GameFiles, AReplayFileOpensWhereTheGameWasNeverAdded) {
  const Record match = OnlyRecord({"match", Write("a.json", DotFile()), "random", "--real-time"});
  const std::string replay = home() / "dot.replay";
  OnlyRecord({"replay", "export", match["id"], "-o", replay});
  SetVariable("ODEON_DATA", home() / "elsewhere");
  EXPECT_EQ(OnlyRecord({"replay", "verify", replay})["verified"], 1);
  EXPECT_EQ(OnlyRecord({"replay", "show", replay})["digest"], match["digest"]);
  EXPECT_FALSE(exists(home() / "elsewhere"));
}

TEST_F(GameFiles, AGameThatMeetsALimitIsToldWhy) {
  const std::string file = Write("flood.json", kFloodFile);
  const Outcome played = Run({"match", file, "random", "--json"});
  const std::string reason = ParseLines(played.out).at(0)["reason"];
  EXPECT_THAT(reason, HasSubstr("cell"));
  EXPECT_THAT(played, FailsWith(1, reason));
  const Outcome checked = Run({"game", "check", file});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, HasSubstr("game step " + file));
}

TEST_F(GameFiles, TheSchemaIsTheSameOnOneLine) {
  const Record schema = OnlyRecord({"game", "schema"});
  EXPECT_TRUE(schema.at("properties").contains("objects"));
  EXPECT_EQ(Record::parse(Run({"game", "schema"}).out), schema);
}

}  // namespace
}  // namespace odeon
