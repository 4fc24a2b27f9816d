#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include "cli/file_contents.h"
#include "cli/program_fixture.h"
#include "eventually.h"

namespace odeon {

// For tests of a tournament that is named "cup".
class TournamentTest : public ProgramTest {
 protected:
  using Standings = std::map<std::string, Record>;

  static std::string Head(const std::string& game = "tic_tac_toe") {
    return "name = \"cup\"\ngame = \"" + game + "\"\n";
  }

  // Three lines, or with more keys more.
  static std::string Entrant(const std::string& name, const std::string& keys = "") {
    return "[[entrants]]\nname = " + Record(name).dump() + "\n" + keys + "\n";
  }
  static std::string Bot(const std::string& name, const std::string& bot) {
    return Entrant(name, "bot = " + Record(bot).dump());
  }
  static std::string Command(const std::string& name, const Words& words,
                             const std::string& keys = "") {
    return Entrant(name, "command = " + Record(words).dump() + (keys.empty() ? "" : "\n" + keys));
  }
  static std::string TwoBots() { return Bot("ann", "random") + Bot("bob", "first"); }

  static Standings ByName(const std::vector<Record>& records) {
    Standings standings;
    for (const Record& record : records) standings[record.at("name")] = record;
    return standings;
  }

  std::filesystem::path folder() const { return home() / "event"; }

  // Returns its path.
  std::string Write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder() / name).parent_path());
    std::ofstream(folder() / name, std::ios::binary) << text;
    return folder() / name;
  }
  std::string WriteCup(const std::string& text) const { return Write("cup.toml", text); }

  Standings Play(const std::string& text) const {
    return ByName(Records({"tournament", "run", WriteCup(text)}));
  }
  std::unique_ptr<Process> StartCup(const std::string& text) const {
    return Start({"tournament", "run", WriteCup(text), "--json"});
  }
  static Standings Finish(Process& run) {
    const Outcome outcome = run.Finish();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return ByName(ParseLines(outcome.out));
  }

  Standings Show() const { return ByName(Records({"tournament", "show", "cup"})); }
  Record Export() const { return OnlyRecord({"tournament", "export", "cup"}); }

  // Until the tournament exists, and its line in the list is so.
  template <class Condition>
  Record Await(const Condition& holds) const {
    Record found;
    EXPECT_TRUE(Eventually([&] {
      const std::vector<Record> all = Records({"tournament", "list"});
      return !all.empty() && holds(found = all[0]);
    })) << found;
    return found;
  }
  Record AwaitStage(const std::string& stage) const {
    return Await([&](const Record& cup) { return cup["stage"] == stage; });
  }
};

}  // namespace odeon
