// Searching, stepping, forking, exporting, importing and backing up, through the real program.

#include <csignal>
#include <fstream>

#include "cli/file_contents.h"
#include "cli/program_fixture.h"

namespace odeon {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Archive : public ProgramTest {
 protected:
  std::string Played(const std::string& game = "tic_tac_toe") {
    return OnlyRecord({"match", game, "first", "first"})["id"];
  }

  std::string Exported(const std::string& id) {
    const std::string file = home() / "match.replay";
    EXPECT_EQ(OnlyRecord({"replay", "export", id, "-o", file})["id"], id);
    return file;
  }

  void MoveTo(const std::string& folder) { SetVariable("ODEON_DATA", home() / folder); }
};

TEST_F(Archive, ListTakesFiltersAsPeopleTypeThem) {
  const std::string first = Played();
  const std::string second = OnlyRecord({"match", "kuhn_poker", "random", "first"})["id"];
  const auto found = [&](Words flags) {
    flags.insert(flags.begin(), {"replay", "list"});
    std::vector<std::string> ids;
    for (const Record& match : Records(flags)) ids.push_back(match["id"]);
    return ids;
  };
  EXPECT_THAT(found({"--player", "random"}), ElementsAre(second));
  EXPECT_THAT(found({"--player", "first", "--outcome", "Loss", "--game", "tic_tac_toe"}),
              ElementsAre(first));
  EXPECT_THAT(found({"--newest-first", "--limit", "1", "--end", "finished"}), ElementsAre(second));
  for (const char* moment :
       {"1h", "2020-01-31", "2020-01-31 18:00", "2020-01-31T18:00:00.5+01:00"}) {
    EXPECT_THAT(found({"--since", moment}), SizeIs(2)) << moment;
    EXPECT_THAT(found({"--until", moment}), IsEmpty()) << moment;
  }
  EXPECT_THAT(Run({"replay", "list", "--since", "01/02/2024"}), FailsWith(2, "as in 2026-12-24"));
  EXPECT_THAT(Run({"replay", "list", "--game", "kuhn"}), FailsWith(2, "kuhn_poker"));
}

TEST_F(Archive, ShowStepsBackAndForthAndChangesItsViewer) {
  const Outcome outcome = Run({"replay", "show", Played("kuhn_poker"), "--interactive", "--json"},
                              "\ne\n\nb\nas 7\nwhat\nAS public\n0\nq\n1\n");
  std::vector<std::pair<int, int>> shown;
  for (const Record& step : ParseLines(outcome.out)) {
    shown.emplace_back(step["step"], std::ranges::count(step["text"].get<std::string>(), '?'));
  }
  EXPECT_EQ(shown,
            (std::vector<std::pair<int, int>>{{0, 0}, {1, 0}, {2, 0}, {1, 0}, {1, 2}, {0, 2}}));
  EXPECT_THAT(outcome.err,
              testing::AllOf(HasSubstr("the steps are 0 to 2"), HasSubstr("no seat 7")));
  EXPECT_THAT(Records({"replay", "show", Played(), "--play", "0", "--step", "3"}), SizeIs(5));
}

TEST_F(Archive, AForkIsPlayedToItsEndAndItsReplayHasTheSharedSteps) {
  const std::string id = Played("connect_four");
  const Record fork = OnlyRecord({"replay", "fork", id, "--step", "6", "random", "random"});
  EXPECT_EQ(fork["fork"], (Record{{"match_id", id}, {"step", 6}}));
  EXPECT_EQ(Records({"replay", "list"}).back(), fork);
  EXPECT_EQ(OnlyRecord({"replay", "show", fork["id"], "--step", "6"})["digest"],
            OnlyRecord({"replay", "show", id, "--step", "6"})["digest"]);
  EXPECT_THAT(Run({"replay", "fork", id, "--step", "99", "first", "first"}),
              FailsWith(1, "no step 99"));
}

TEST_F(Archive, WithJsonNoOtherKindOfFileGoesToStandardOutput) {
  const std::string id = Played("chess");
  const std::string world = OnlyRecord({"world", "generate", "obstacles"})["name"];
  for (Words command :
       {Words{"replay", "export", id, "--format", "csv"},
        Words{"replay", "export", id, "--format", "pgn"}, Words{"backup", "-"},
        Words{"world", "download", world, "-o", "-"}, Words{"world", "render", world, "-o", "-"}}) {
    SCOPED_TRACE(testing::PrintToString(command));
    const Outcome plain = Run(command);
    EXPECT_EQ(plain.status, 0);
    EXPECT_NE(plain.out, "");
    command.emplace_back("--json");
    EXPECT_THAT(Run(command), FailsWith(2, "leave --json out"));
  }
}

TEST_F(Archive, AFileOpensWithNoServerAndVerifiesInAnEmptyFolder) {
  const std::string id = Played("goofspiel");
  const std::string file = Exported(id);
  EXPECT_EQ(Run({"replay", "export", id}).out, Contents(file));
  EXPECT_EQ(Records({"replay", "export", id}).at(0)["id"], id);
  EXPECT_THAT(Run({"replay", "export", id, "--format", "replay", "--json"}),
              FailsWith(2, "not text"));
  const Record step = OnlyRecord({"replay", "show", id, "--step", "4", "--as", "1"});
  MoveTo("empty");
  EXPECT_EQ(OnlyRecord({"replay", "verify", file})["verified"], 1);
  EXPECT_EQ(OnlyRecord({"replay", "show", file, "--step", "4", "--as", "1"}), step);
  EXPECT_THAT(Run({"replay", "show", file, "--step", "14"}), FailsWith(1, "0 to 13"));
  EXPECT_FALSE(exists(home() / "empty"));

  for (const bool is_new : {true, false}) {
    EXPECT_EQ(OnlyRecord({"replay", "import", file}), (Record{{"id", id}, {"new", is_new}}));
  }
  EXPECT_EQ(OnlyRecord({"replay", "list"})["imported"], true);
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["verified"], 1);
}

TEST_F(Archive, AnEntrantChecksOfflineThatTheDealWasFixedBeforehand) {
  const RunningServer server = Serve();
  const std::string token = OnlyRecord({"player", "add", "ann"})["token"];
  OnlyRecord({"live", "create", "kuhn_poker", "ann", "ann"});
  const std::string published = OnlyRecord({"live", "list"})["commitment"];
  const Record result =
      Record::parse(Start({"bot", "first", "--token", token, "--json"})->AwaitOutput("\n"));
  EXPECT_EQ(result["commitment"], published);
  const std::string file = Exported(result["id"]);
  EXPECT_EQ(OnlyRecord({"replay", "verify", file, "--commitment", published})["verified"], 1);
  EXPECT_THAT(Run({"replay", "verify", file, "--commitment", std::string(64, '0')}),
              FailsWith(1, "another commitment"));

  const std::string none = home() / "none.replay";
  OnlyRecord({"replay", "export", "--player", "nobody", "-o", none});
  EXPECT_THAT(Run({"replay", "verify", none, "--commitment", published}), FailsWith(1, "no match"));

  // The hash is the one that the manual says, by a program that is not ours.
  const Record shown = OnlyRecord({"replay", "show", file});
  const std::string hex = shown["salt"].get<std::string>() + shown["seed"].get<std::string>();
  Process hash({"/bin/sh", "-c", "echo $0 | tr a-f A-F | basenc -d --base16 | sha256sum", hex});
  EXPECT_THAT(hash.Finish(), Prints(published));
}

TEST_F(Archive, AFileThatIsWrongIsNamedWithItsCauseAndNothingIsImported) {
  UseOwnGames();
  const std::string foreign = Contents(Exported(Played("nim")));
  UseOwnGames(false);
  const std::string file = Exported(Played());
  const std::string sound = Contents(file);
  std::string altered = sound;
  altered[sound.size() / 2] ^= 1;
  std::string newer = sound;
  newer[20] = 7;
  MoveTo("empty");
  for (const auto& [bytes, cause] :
       std::map<std::string, std::string>{{sound.substr(0, sound.size() - 9), "cut off"},
                                          {altered, "altered"},
                                          {newer, "newer Odeon"},
                                          {"", "empty"},
                                          {"id,game\n", "no replay file"},
                                          {foreign, "unknown game \"nim\""}}) {
    std::ofstream(file, std::ios::binary) << bytes;
    for (const char* command : {"import", "verify", "show"}) {
      EXPECT_THAT(Run({"replay", command, file}), FailsWith(1, cause));
    }
  }
  std::ofstream(file, std::ios::binary) << sound;
  fs::resize_file(file, uintmax_t{5} << 30U);
  EXPECT_THAT(Run({"replay", "import", file}), FailsWith(1, "limit of 4096 MiB"));
  EXPECT_THAT(Run({"replay", "import", home()}), FailsWith(1, "Is a directory"));
  EXPECT_THAT(Records({"replay", "list"}), IsEmpty());
}

TEST_F(Archive, LastIsTheNewestEndedMatch) {
  EXPECT_THAT(Run({"replay", "show", "last"}), FailsWith(1, "no match has ended yet"));
  Played();
  const std::string id = Played("connect_four");
  OnlyRecord({"live", "create", "othello"});
  EXPECT_EQ(OnlyRecord({"replay", "show", "last"})["id"], id);
  EXPECT_EQ(OnlyRecord({"replay", "verify", "last"})["verified"], 1);
  EXPECT_EQ(OnlyRecord({"replay", "export", "last", "-o", home() / "last.replay"})["id"], id);
  EXPECT_EQ(
      OnlyRecord({"replay", "fork", "last", "--step", "1", "first", "first"})["fork"]["match_id"],
      id);
  EXPECT_THAT(Run({"replay", "delete", "last"}), FailsWith(2, "32 hexadecimal digits"));
}

TEST_F(Archive, AnExportThatFailsLeavesTheOldFile) {
  const std::string file = Exported(Played());
  const std::string before = Contents(file);
  EXPECT_EQ(Run({"replay", "export", std::string(32, 'a'), "-o", file}).status, 1);
  EXPECT_EQ(Contents(file), before);
  EXPECT_EQ(std::distance(fs::directory_iterator(home()), {}), 2);
}

TEST_F(Archive, JsonLinesHoldEachMatchAndEachOfItsSteps) {
  const std::string id = Played();
  Played("kuhn_poker");
  const std::vector<Record> lines =
      ParseLines(Run({"replay", "export", "--all", "--format", "jsonl"}).out);
  ASSERT_THAT(lines, SizeIs(1 + 8 + 1 + 3));
  EXPECT_EQ(lines[0]["id"], id);
  EXPECT_EQ(lines[2]["played"][0]["move"], "mark_square 1");
  EXPECT_EQ(lines[8]["digest"], lines[0]["digest"]);
}

TEST_F(Archive, InACsvNamesStayTextAndEverySeatHasItsColumns) {
  const Words names = {"=1+1", "@SUM(A1),\"x\"", "-2;+3"};
  for (const std::string& name : names) Run({"player", "add", "--", name});
  const std::string created =
      Run({"live", "create", "goofspiel", "--json", "--", names[0], names[1], names[2]}).out;
  OnlyRecord({"live", "abort", Record::parse(created)["id"]});
  Played();
  OnlyRecord({"replay", "export", "--all", "-o", home() / "results.CSV"});
  const std::string table = Contents(home() / "results.CSV");
  EXPECT_THAT(table,
              HasSubstr(",imported,world,seat_0,return_0,seat_1,return_1,seat_2,return_2\n"));
  EXPECT_THAT(table, HasSubstr(R"csv(,'=1+1,0,"'@SUM(A1),""x""",0,"'-2;+3",0)csv"));
  EXPECT_THAT(table, testing::EndsWith(",false,,first,1,first,-1,,\n"));
}

TEST_F(Archive, ABackupMadeWhileMatchesRunIsRestoredWithItsPlayersAndLiveMatches) {
  const std::string file = home() / "sunday.db";
  const RunningServer server = Serve();
  const std::string token = OnlyRecord({"player", "add", "ann"})["token"];
  const Record waiting = OnlyRecord({"live", "create", "kuhn_poker", "ann", "-"});
  const auto run =
      Start({"match", "connect_four", "random", "random", "--count", "1000000", "--json"});
  const std::string before = Record::parse(run->AwaitOutput("\n"))["id"];
  const Record made = OnlyRecord({"backup", file});
  EXPECT_EQ(made["bytes"], fs::file_size(file));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(Run({"backup", data_folder() / "odeon.db"}), FailsWith(1, "in use"));
  run->Signal(SIGKILL);

  fs::create_directory(home() / "restored");
  fs::copy_file(file, home() / "restored/odeon.db");
  MoveTo("restored");
  const RunningServer restored = Serve();
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["failed"], 0);
  EXPECT_EQ(OnlyRecord({"replay", "verify", before})["verified"], 1);
  const auto ann = Start({"bot", "first", "--token", token});
  EXPECT_EQ(OnlyRecord({"bot", "first", "--token", waiting["seat_tokens"][1]})["end"], "finished");
}

// Each folder is of one version of the formats, and stays as it is for good.
TEST_F(Archive, TheSamplesOfEveryVersionOpenWhole) {
  int versions = 0;
  for (const fs::path& sample : fs::directory_iterator("tests/samples")) {
    if (!is_directory(sample)) continue;
    const std::string folder = "sample" + std::to_string(++versions);
    fs::create_directory(home() / folder);
    fs::copy_file(sample / "odeon.db", home() / folder / "odeon.db");
    MoveTo(folder);
    const std::vector<Record> steps = ParseLines(Contents(sample / "steps.jsonl"));
    for (const Record& expected : steps) {
      const std::string step = expected["step"].dump();
      for (const Record& shown : {OnlyRecord({"replay", "show", expected["id"], "--step", step}),
                                  OnlyRecord({"replay", "show", sample / "matches.replay",
                                              "--match", expected["id"], "--step", step})}) {
        for (const auto& [field, value] : expected.items()) EXPECT_EQ(shown[field], value) << field;
      }
    }
    EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["verified"], steps.size());
    EXPECT_THAT(Records({"replay", "list", "--player", "first"}), testing::Not(IsEmpty()));
    EXPECT_EQ(OnlyRecord({"player", "list"})["name"], "sample");
    EXPECT_THAT(Records({"live", "list"}), SizeIs(1));
    if (exists(sample / "tournament.json")) {
      const Record shown = OnlyRecord({"tournament", "export", "sample", "--format", "json"});
      const Record expected = Record::parse(Contents(sample / "tournament.json"));
      for (const auto& [field, value] : expected.items()) EXPECT_EQ(shown[field], value) << field;
    }
    MoveTo(folder + "-imported");
    EXPECT_THAT(Records({"replay", "import", sample / "matches.replay"}), SizeIs(steps.size()));
  }
  EXPECT_GT(versions, 0);
}

}  // namespace
}  // namespace odeon
