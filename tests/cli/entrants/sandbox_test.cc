#include <unistd.h>

#include "cli/entrants/stable_fixture.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

// Lists the files under a folder that it can read, in brackets.
constexpr const char* kLook = R"(grep -rls '' "$CUP" | sed "s|^$CUP/\(.*\)|<\1>|"
echo done; exec sleep 1000)";

class Sandbox : public StableTest {
 protected:
  EntrantCommand Looker(const std::string& name, const std::vector<std::string>& words,
                        const fs::path& folder = {}) const {
    EntrantCommand command = Command(name, words);
    command.folder = folder;
    command.environment["CUP"] = options.folder;
    return command;
  }

  void WriteLookers(const std::vector<std::string>& paths) const {
    for (const std::string& path : paths) Write(path, std::string("#!/bin/sh\n") + kLook);
  }

  std::vector<std::string> SeenBy(const std::string& name) {
    std::vector<std::string> seen;
    std::istringstream log(AwaitLog(name));
    for (std::string line; std::getline(log, line);) {
      if (line.starts_with('<')) seen.push_back(line.substr(1, line.size() - 2));
    }
    return seen;
  }
};

TEST_F(Sandbox, HidesTheDataFolderTheLogsAndOthersFolders) {
  WriteLookers({"ann/run", "bob/run", "bob/inner/run", "data/admin-token", "cup.toml", "rules"});
  fs::create_directory_symlink("../data", options.folder / "ann/data");
  fs::create_symlink("data/admin-token", options.folder / "token");
  options.hidden = {options.folder / "data/", "cup.toml"};
  Start({Looker("ann", {"./run"}, "ann"), Looker("bob", {"sh", "run"}, "bob"),
         Looker("cat", {"./run"}, "bob/inner"), Looker("ann 2", {"./run"}, "ann"),
         Script("dan", "cat token ann/data/admin-token ann/run")});
  EXPECT_THAT(SeenBy("ann"), UnorderedElementsAre("ann/run", "rules"));
  EXPECT_THAT(SeenBy("ann 2"), UnorderedElementsAre("ann/run", "rules"));
  EXPECT_THAT(SeenBy("bob"), UnorderedElementsAre("bob/run", "rules"));
  EXPECT_THAT(SeenBy("cat"), UnorderedElementsAre("bob/inner/run", "rules"));
  EXPECT_THAT(AwaitLog("dan"), Not(HasSubstr("#!/bin/sh")));
}

TEST_F(Sandbox, WithoutAFolderAnEntrantOwnsWhatItsCommandNames) {
  WriteLookers(
      {"ann.sh", "ann.bin", "bob/run", "bob/book", "all/cat", "all/dan", "all/library", "../eve"});
  Start({Looker("ann", {"sh", "ann.sh", "--weights=ann.bin", "."}), Looker("bob", {"bob/run"}),
         Looker("bob 2", {"bob/run"}), Looker("cat", {"sh", "all/cat"}), Looker("dan", {"all/dan"}),
         Looker("eve", {"../eve"}), Script("fay", "cat ../e*")});
  EXPECT_THAT(SeenBy("ann"), UnorderedElementsAre("ann.sh", "ann.bin", "all/library"));
  EXPECT_THAT(SeenBy("bob"), UnorderedElementsAre("bob/run", "bob/book", "all/library"));
  EXPECT_EQ(SeenBy("bob 2").size(), 3);
  EXPECT_THAT(SeenBy("cat"), UnorderedElementsAre("all/cat", "all/library"));
  EXPECT_THAT(SeenBy("eve"), UnorderedElementsAre("all/library"));
  EXPECT_THAT(AwaitLog("fay"), Not(HasSubstr("#!/bin/sh")));
}

TEST_F(Sandbox, NamingAFileInAnothersFolderDoesNotShowIt) {
  WriteLookers({"ann/run", "bob/run", "bob/book"});
  Start({Looker("ann", {"./run", "../bob/book"}, "ann"), Looker("bob", {"./run"}, "bob")});
  EXPECT_THAT(SeenBy("ann"), UnorderedElementsAre("ann/run"));
  EXPECT_THAT(SeenBy("bob"), UnorderedElementsAre("bob/run", "bob/book"));
}

TEST_F(Sandbox, WhatIsShownIsSeenInAHiddenFolderOrAnothers) {
  WriteLookers({"ann/run", "bob/run", "bob/library/a", "data/admin-token", "data/book"});
  options.hidden = {"data"};
  options.shown = {"bob/library", "data/book", "."};
  Start({Looker("ann", {"./run"}, "ann"), Looker("bob", {"./run"}, "bob")});
  EXPECT_THAT(SeenBy("ann"), UnorderedElementsAre("ann/run", "bob/library/a", "data/book"));
}

TEST_F(Sandbox, AHiddenPathStaysSoWhenItIsMadeOrReplacedLater) {
  WriteLookers({"tokens.csv", "go/run"});
  options.hidden = {"tokens.csv", "new/data"};
  Start({Looker("ann",
                {"sh", "-c",
                 std::string("echo ready; until [ -e go/now ]; do sleep 0.01; done\n") + kLook})});
  AwaitLog("ann", "ready");
  WriteLookers({"next.csv", "new/data/admin-token"});
  fs::rename(options.folder / "next.csv", options.folder / "tokens.csv");
  Write("go/now", "");
  EXPECT_THAT(SeenBy("ann"), UnorderedElementsAre("go/run"));
}

TEST_F(Sandbox, InACrowdedFolderOnlyWhatExistsCanBeHidden) {
  for (int file = 0; file < 600; ++file) Write("empty" + std::to_string(file), "");
  WriteLookers({"ann", "tokens.csv", "data/admin-token"});
  options.hidden = {"tokens.csv", "data", "later"};
  EXPECT_THAT(Stable::Start({Looker("ann", {"./ann"})}, options).status().ToString(),
              HasSubstr("cup/later cannot be hidden before it exists"));
  options.hidden.pop_back();
  Start({Looker("ann", {"./ann"})});
  EXPECT_THAT(SeenBy("ann"), UnorderedElementsAre("ann"));
}

TEST_F(Sandbox, AnInterpreterAndItsLibrariesAreSeenWhereverTheyAreInstalled) {
  Write("../venv/bin/python", "#!/bin/sh\ncat ${0%/*}/../lib/a $PYTHONPATH/b");
  Write("../venv/lib/a", "one ");
  Write("../sdk/b", "two");
  EntrantCommand ann = Command("ann", {root.path() / "venv/bin/python"});
  ann.environment["PYTHONPATH"] = root.path() / "sdk";
  EntrantCommand bob = ann;
  bob.name = "bob";
  bob.log = LogOf("bob");
  Start({ann, bob});
  EXPECT_EQ(AwaitExit("ann").last_line, "one two");
  EXPECT_EQ(AwaitExit("bob").last_line, "one two");
}

TEST_F(Sandbox, ItWritesOnlyToScratchFoldersOfItsOwn) {
  Write("ann/run", "");
  const std::string scratch = "/tmp/odeon-scratch-" + std::to_string(getpid());
  EntrantCommand ann =
      Script("ann", "for f in run new ../new ../logs/new /new /dev/new /dev/shm/a " + scratch +
                        "; do touch $f 2>&- && echo \"<$f>\"; done");
  ann.folder = "ann";
  Start({ann});
  EXPECT_THAT(SeenBy("ann"), UnorderedElementsAre("/dev/shm/a", scratch));
  EXPECT_FALSE(fs::exists(scratch));
}

TEST_F(Sandbox, AScratchFolderIsBounded) {
  Start({Script("ann", "echo \"<$(($(stat -f -c '%b * %S' /tmp) >> 20))>\"")});
  EXPECT_THAT(SeenBy("ann"), UnorderedElementsAre("256"));
}

TEST_F(Sandbox, ItSeesNoProcessButItsOwn) {
  Write("go/.keep", "");
  Start(
      {Script("ann", ""), Script("bob",
                                 "until [ -e go/now ]; do sleep 0.01; done; echo /proc/[0-9]*\n"
                                 "cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline | tr '\\0' ' '")});
  AwaitLog("ann");
  Write("go/now", "");
  EXPECT_THAT(AwaitLog("bob", " done\n"),
              AllOf(HasSubstr("\n/proc/1 /proc/2\n"), HasSubstr("token-of-bob"),
                    Not(HasSubstr("token-of-ann"))));
}

TEST_F(Sandbox, ATokenIsOnNoCommandLine) {
  EntrantCommand ann = Script("ann", "");
  ann.token = "token-" + std::to_string(getpid()) + "-of-ann";
  Start({ann});
  AwaitLog("ann");
  for (const fs::directory_entry& process : fs::directory_iterator("/proc")) {
    EXPECT_EQ(Contents(process.path() / "cmdline").find(ann.token), std::string::npos);
  }
}

TEST_F(Sandbox, ItHasNoPrivilegeAndCannotRaiseItsCap) {
  Start({Script("ann",
                "grep -E 'CapEff|NoNewPrivs' /proc/self/status; (ulimit -d unlimited) 2>&-\n"
                "echo \"raised: $?, $(ulimit -H -d)\"")});
  EXPECT_THAT(AwaitLog("ann"),
              AllOf(HasSubstr("CapEff:\t0000000000000000\n"), HasSubstr("NoNewPrivs:\t1\n"),
                    testing::ContainsRegex("raised: [1-9], 4194304\n")));
}

}  // namespace
}  // namespace odeon::cli
