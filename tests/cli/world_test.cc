// "world" and --world, through the real program.

#include <csignal>
#include <fstream>

#include "cli/file_contents.h"
#include "cli/program_fixture.h"

namespace odeon {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

constexpr const char* kYard = "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n";
constexpr const char* kLevels = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n";

class WorldCommands : public ProgramTest {
 protected:
  std::string Written(const std::string& name, const std::string& text) const {
    fs::create_directories((home() / name).parent_path());
    std::ofstream(home() / name) << text;
    return home() / name;
  }

  void MoveTo(const std::string& folder) { SetVariable("ODEON_DATA", home() / folder); }
};

TEST_F(WorldCommands, AFileNeedsNoServerAndNoDataFolder) {
  const std::string yard = Written("yard.map", kYard);
  const Record shown = OnlyRecord({"world", "show", yard});
  EXPECT_EQ(shown["width"], 5);
  EXPECT_EQ(shown["height"], 3);
  EXPECT_EQ(shown["passable"], 11);
  EXPECT_EQ(shown["objects"], 0);
  EXPECT_EQ(OnlyRecord({"world", "path", yard, "0,0", "2,2", "--diagonal"})["length"], 4);
  EXPECT_THAT(Run({"world", "path", yard, "0,0", "4,0"}), FailsWith(1, "there is no way from"));
  EXPECT_THAT(Run({"world", "path", yard, "0", "4,0"}), FailsWith(2, "X,Y"));
  OnlyRecord({"world", "render", yard, "-o", home() / "yard.png"});
  EXPECT_THAT(Contents(home() / "yard.png"), StartsWith("\x89PNG"));

  const std::string edges = Written("ring.edges", "a b\nb c\nc c\nd c\n");
  EXPECT_EQ(OnlyRecord({"world", "show", edges})["edges"], 4);
  EXPECT_EQ(OnlyRecord({"world", "path", edges, "a", "d"})["places"], Record({"a", "b", "c", "d"}));
  EXPECT_THAT(Records({"world", "generators"}), SizeIs(5));

  const std::string levels = Written("two.txt", kLevels);
  EXPECT_EQ(OnlyRecord({"game", "step", "sokoban", "--world", levels, "r"})["over"], true);
  EXPECT_EQ(OnlyRecord({"game", "check", "sokoban", "--world", levels, "--count", "2"})["ok"],
            true);
  EXPECT_FALSE(fs::exists(data_folder()));
}

TEST_F(WorldCommands, AStoredWorldAnswersAsItsFileDoesAndDownloadsAsItself) {
  const std::string file = Written("two.txt", kLevels);
  const Record added = OnlyRecord({"world", "add", file});
  EXPECT_EQ(added["name"], "two-" + added["digest"].get<std::string>().substr(0, 8));
  EXPECT_EQ(OnlyRecord({"world", "add", file, "--name", "other"}), added);
  EXPECT_EQ(OnlyRecord({"world", "list"})["name"], added["name"]);
  const std::string copy = home() / "copy/two.world";
  fs::create_directory(home() / "copy");
  OnlyRecord({"world", "download", "two", "-o", copy});

  const std::string png = home() / "level.png";
  for (const Words& command : std::vector<Words>{
           {"world", "show", "WORLD"},
           {"world", "show", "WORLD", "--level", "2"},
           {"world", "path", "WORLD", "1,1", "4,1", "--level", "2"},
           {"world", "render", "WORLD", "-o", png, "--level", "2"},
           {"game", "show", "sokoban", "--world", "WORLD"},
           {"game", "step", "sokoban", "--world", "WORLD", "--set", "level=2", "r"},
           {"game", "perft", "sokoban", "--world", "WORLD", "--set", "level=2", "--depth", "2"}}) {
    const auto answer = [&](const std::string& world) {
      Words words = command;
      std::ranges::replace(words, std::string("WORLD"), world);
      return Records(words);
    };
    EXPECT_THAT(answer(file), testing::Not(IsEmpty()));
    EXPECT_EQ(answer("two"), answer(file));
    EXPECT_EQ(answer(copy), answer(file));
  }
  EXPECT_THAT(Records({"world", "show", "two"}), SizeIs(2));
  EXPECT_EQ(OnlyRecord({"game", "playouts", "sokoban", "--world", "two", "--count", "5"})["steps"],
            5);
  EXPECT_THAT(Run({"world", "show", "two", "--level", "3"}), FailsWith(1, "levels are 1 to 2"));
  OnlyRecord({"world", "delete", "two"});
  EXPECT_THAT(Records({"world", "list"}), IsEmpty());
}

TEST_F(WorldCommands, AMapIsSentWithItsTilesetAndFailsWithoutIt) {
  const std::string map =
      Written("maps/tiny.tmx",
              R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
         <tileset firstgid="1" source="../sets/own.tsx"/>
         <layer name="ground" width="2" height="1"><data encoding="csv">1,0</data></layer></map>)");
  EXPECT_THAT(Run({"world", "add", map}), FailsWith(1, "sets/own.tsx"));
  Written("sets/own.tsx", R"(<tileset name="own" tilewidth="8" tileheight="8" tilecount="1"/>)");
  EXPECT_EQ(OnlyRecord({"world", "add", map})["digest"],
            OnlyRecord({"world", "show", map})["digest"]);
  EXPECT_EQ(OnlyRecord({"world", "show", "tiny"})["layers"],
            Record::parse(R"([{"name": "ground", "cells": 1}])"));
}

TEST_F(WorldCommands, WhatIsWrongIsSaidInOneLine) {
  OnlyRecord({"world", "generate", "maze"});
  const std::string broken = Written("broken.map", "type octile\nheight 2\nwidth 2\nmap\n..\n");
  for (const Words& start : std::vector<Words>{{"world", "show"},
                                               {"match", "skirmish", "random", "--world"},
                                               {"game", "step", "skirmish", "--world"}}) {
    const auto run = [&](const std::string& world) {
      Words words = start;
      words.push_back(world);
      return Run(words);
    };
    EXPECT_THAT(run("mase"), FailsWith(2, "did you mean \"maze-"));
    EXPECT_THAT(run("absent.map"), FailsWith(1, "cannot read absent.map"));
    EXPECT_THAT(run(broken), FailsWith(1, "broken.map"));
  }
  EXPECT_THAT(Run({"world", "generate", "mase"}), FailsWith(2, "\"maze\"?"));
  EXPECT_THAT(Run({"world", "generate", "maze", "--set", "width=0"}), FailsWith(2, "width"));
  EXPECT_THAT(Run({"match", "tic_tac_toe", "first", "first", "--world", "maze"}),
              FailsWith(2, "world"));
  EXPECT_THAT(Run({"game", "step", "sokoban", "--world", "maze"}), FailsWith(1, ""));
}

TEST_F(WorldCommands, ASeedAndSettingsFixAGeneratedWorldAlsoOfAUsersGenerator) {
  const Words planet = {"world", "generate", "planet", "--seed", "7", "--set", "width=40"};
  const Record first = OnlyRecord(planet);
  MoveTo("elsewhere");
  EXPECT_EQ(OnlyRecord(planet), first);
  EXPECT_NE(
      OnlyRecord({"world", "generate", "planet", "--seed", "8", "--set", "width=40"})["digest"],
      first["digest"]);

  UseOwnGames();
  EXPECT_THAT(Run({"world", "generators"}), Prints("corridor: One row of floor."));
  OnlyRecord({"world", "generate", "corridor", "--set", "length=7"});
  EXPECT_EQ(OnlyRecord({"world", "path", "corridor", "0,0", "6,0"})["length"], 6);
}

TEST_F(WorldCommands, AGuestOfALoopbackServerPlaysInAFile) {
  const RunningServer server = Serve();
  MoveTo("guest");
  SetVariable("ODEON_SERVER", server.grpc);
  const std::string file = Written("two.txt", kLevels);
  EXPECT_EQ(OnlyRecord({"match", "sokoban", "first", "--world", file})["end"], "finished");
  EXPECT_THAT(Run({"play", "sokoban", "--world", file}, "r\n"), Prints("The game is over."));
  OnlyRecord({"live", "create", "sokoban", "--world", "two"});
  const Record world = OnlyRecord({"world", "list"});
  for (const Record& match : Records({"replay", "list"})) {
    EXPECT_EQ(match["world"], world["digest"]);
  }
  EXPECT_THAT(Run({"world", "delete", "two"}), FailsWith(1, "admin"));
}

TEST_F(WorldCommands, AReplayKeepsItsWorldInAFileAnImportAndABackup) {
  const std::string digest = OnlyRecord({"world", "generate", "obstacles"})["digest"];
  const std::string id =
      OnlyRecord({"match", "skirmish", "random", "random", "--world", "obstacles"})["id"];
  OnlyRecord({"world", "delete", "obstacles"});
  const Record shown = OnlyRecord({"replay", "show", id, "--step", "50"});
  EXPECT_EQ(shown["world"], digest);
  EXPECT_THAT(Run({"replay", "export", id, "--format", "csv"}), Prints("," + digest + ","));
  const std::string file = home() / "match.replay";
  OnlyRecord({"replay", "export", id, "-o", file});
  fs::create_directory(home() / "restored");
  OnlyRecord({"backup", home() / "restored/odeon.db"});

  MoveTo("empty");
  EXPECT_EQ(OnlyRecord({"replay", "show", file, "--step", "50"}), shown);
  EXPECT_EQ(OnlyRecord({"replay", "verify", file})["verified"], 1);
  EXPECT_FALSE(fs::exists(home() / "empty"));
  OnlyRecord({"replay", "import", file});
  for (const char* folder : {"empty", "restored"}) {
    MoveTo(folder);
    EXPECT_EQ(OnlyRecord({"replay", "fork", id, "--step", "50", "first", "first"})["end"],
              "finished");
    EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["verified"], 2);
  }
}

TEST_F(WorldCommands, LocalWorkInAStoredWorldStopsAtTheFirstSignal) {
  OnlyRecord({"world", "generate", "obstacles"});
  const auto process =
      Start({"game", "playouts", "skirmish", "--world", "obstacles", "--count", "1000000000"});
  process->AwaitError("games");
  process->Signal(SIGINT);
  EXPECT_EQ(process->Finish().signal, SIGINT);
}

}  // namespace
}  // namespace odeon
