#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "cli/entrants/stable_fixture.h"
#include "cli/process.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// A time to sleep for, by which this test knows its own processes.
std::string Mark() { return "1000." + std::to_string(getpid()); }

int Sleepers() {
  const std::string command = std::string("sleep") + '\0' + Mark() + '\0';
  int count = 0;
  for (const fs::directory_entry& process : fs::directory_iterator("/proc")) {
    count += Contents(process.path() / "cmdline") == command ? 1 : 0;
  }
  return count;
}

bool AwaitSleepers(int count) {
  return Eventually([&] { return Sleepers() == count; });
}

// With a sandbox and without.
class AnyStable : public StableTest, public testing::WithParamInterface<bool> {
 protected:
  AnyStable() { options.sandbox = GetParam(); }

  // Three sleepers that heed no polite signal. In a sandbox one leaves the process group too.
  static std::string Brood() {
    const std::string sleep = "sleep " + Mark();
    return "trap '' HUP INT TERM; " + sleep + " & (" + (GetParam() ? "setsid " : "") + sleep +
           " &); exec " + sleep;
  }
};

INSTANTIATE_TEST_SUITE_P(, AnyStable, testing::Bool(),
                         [](const auto& each) { return each.param ? "Sandboxed" : "Bare"; });

TEST_P(AnyStable, EachHasItsOwnTokenAndFewOfOurVariables) {
  setenv("ODEON_DATA", "the-data", 1);
  setenv("CLOUD_KEY", "the-key", 1);
  Write("../ca.pem", "the certificates");
  options.ca = root.path() / "ca.pem";
  EntrantCommand ann = Script("ann", "env; cat $ODEON_TLS_CA");
  ann.environment = {{"STYLE", "bold, $HOME"}};
  Start({ann, Script("bob", "env")});
  unsetenv("ODEON_DATA");
  unsetenv("CLOUD_KEY");
  EXPECT_THAT(
      AwaitLog("ann"),
      AllOf(HasSubstr("ODEON_TOKEN=token-of-ann\n"), HasSubstr("ODEON_SERVER=127.0.0.1:1\n"),
            HasSubstr("STYLE=bold, $HOME\n"), HasSubstr("the certificates"),
            HasSubstr(std::string("PATH=") + std::getenv("PATH")), Not(HasSubstr("the-data")),
            Not(HasSubstr("the-key"))));
  EXPECT_THAT(AwaitLog("bob"),
              AllOf(HasSubstr("ODEON_TOKEN=token-of-bob\n"), Not(HasSubstr("STYLE"))));
}

TEST_P(AnyStable, WordsStayAsTheyAreAndTheInputIsEmpty) {
  Write("ann's bot/run", "#!/bin/sh\nprintf '<%s>' \"$@\" \"$(cat)\" \"${PWD##*/}\"");
  EntrantCommand ann = Command("ann", {"./run", "$HOME; *", "", "--bind"});
  ann.folder = "ann's bot";
  Start({ann});
  const EntrantExit exit = AwaitExit("ann");
  EXPECT_EQ(exit.last_line, "<$HOME; *><><--bind><><ann's bot>");
  EXPECT_EQ(exit.cause, "exited with status 0");
}

TEST_P(AnyStable, ItInheritsNoOpenFile) {
  const std::ofstream ours(root.path() / "open");
  Start({Script("ann", "ls /proc/$$/fd")});
  EXPECT_THAT(AwaitLog("ann"), testing::ContainsRegex("started[a-z ]*\n0\n1\n2\ndone"));
}

TEST_P(AnyStable, OneThatCrashesIsStartedAgainAfterEverLongerPauses) {
  Start({Command("ann", {"sh", "-c", R"(echo fine; printf ' \033[2Jbroken\n\n' >&2; exit 3)"}),
         Command("bob", {"sh", "-c", "kill -SEGV $$"}), Script("cat", "")});
  EXPECT_THAT(AwaitExit("ann"), testing::FieldsAre("ann", "exited with status 3", "\\x1b[2Jbroken",
                                                   1, milliseconds(100)));
  EXPECT_EQ(AwaitExit("ann", 2).pause, milliseconds(200));
  EXPECT_THAT(AwaitExit("bob", 3),
              testing::FieldsAre("bob", "was killed by SIGSEGV", "", 3, milliseconds(400)));
  EXPECT_THAT(ExitsOf("cat"), testing::IsEmpty());
  EXPECT_THAT(Contents(LogOf("ann")), HasSubstr("Z] exited with status 3\n"));
}

TEST_P(AnyStable, OneWhoseProgramHasGoneIsTriedAgainUntilItIsBack) {
  Write("ann/run", "#!/bin/sh\nexit 1");
  EntrantCommand ann = Command("ann", {"./run"});
  ann.folder = "ann";
  Start({ann});
  AwaitExit("ann");
  stable->Stop("ann");
  const size_t before = ExitsOf("ann").size();
  fs::remove_all(options.folder / "ann");
  stable->Resume("ann");
  EXPECT_EQ(AwaitExit("ann", before + 1).cause, "could not be started: No such file or directory");
  Write("ann/run", "#!/bin/sh\nexec sleep " + Mark());
  EXPECT_TRUE(AwaitSleepers(1));
}

TEST_P(AnyStable, TheLogKeepsItsEndInTwoBoundedHalves) {
  Start({Script("ann", "seq 500000")});
  const std::string newer = AwaitLog("ann");
  const std::string older = Contents(LogOf("ann").string() + ".1");
  EXPECT_LE(newer.size(), 1 << 20);
  EXPECT_THAT(older.size(), AllOf(testing::Gt(900'000), testing::Le(1 << 20)));
  std::string all;
  for (int line = 1; line <= 500'000; ++line) all += std::to_string(line) + '\n';
  EXPECT_TRUE((all + "done\n").ends_with(older + newer));
  EXPECT_EQ(fs::status(LogOf("ann")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_P(AnyStable, OneThatPrintsWithoutEndOrClosesItsOutputCanBeStopped) {
  Start({Command("ann", {"yes"}),
         Command("bob", {"sh", "-c", "exec sleep " + Mark() + " >&- 2>&-"})});
  EXPECT_TRUE(Eventually([&] { return fs::exists(LogOf("ann").string() + ".1"); }));
  EXPECT_TRUE(AwaitSleepers(1));
  stable.reset();
  EXPECT_TRUE(AwaitSleepers(0));
  EXPECT_THAT(Contents(LogOf("ann")), testing::EndsWith("Z] was stopped\n"));
  EXPECT_THAT(ExitsOf("bob"), testing::IsEmpty());
}

TEST_P(AnyStable, MemoryIsCappedForEach) {
  const std::vector<std::string> takes_128_mib = {"dd", "if=/dev/null", "of=/dev/null", "bs=128M",
                                                  "count=1"};
  std::vector commands = {Command("ann", takes_128_mib), Command("bob", takes_128_mib),
                          Command("cat", takes_128_mib)};
  commands[0].memory_bytes = 64 << 20;
  commands[0].environment["LC_ALL"] = "C";
  commands[2].memory_bytes = 0;
  Start(commands);
  EXPECT_THAT(AwaitExit("ann").last_line, HasSubstr("memory exhausted"));
  EXPECT_EQ(AwaitExit("bob").cause, "exited with status 0");
  EXPECT_EQ(AwaitExit("cat").cause, "exited with status 0");
}

TEST_P(AnyStable, StoppingEndsAllOfAnEntrantsProcessesUntilItIsResumed) {
  Start({Command("ann", {"sh", "-c", Brood()}), Script("bob", "")});
  ASSERT_TRUE(AwaitSleepers(3));
  stable->Stop("ann");
  stable->Stop("ann");
  stable->Stop("nobody");
  ASSERT_TRUE(AwaitSleepers(0));
  stable->Resume("ann");
  stable->Resume("ann");
  ASSERT_TRUE(AwaitSleepers(3));
  stable.reset();
  EXPECT_TRUE(AwaitSleepers(0));
  EXPECT_THAT(ExitsOf("ann"), testing::IsEmpty());
  EXPECT_THAT(ExitsOf("bob"), testing::IsEmpty());
}

TEST_P(AnyStable, ChildrenDoNotOutliveAProgramThatHasExited) {
  Write("go/.keep", "");
  Start({Command("ann",
                 {"sh", "-c", "sleep " + Mark() + " & until [ -e go/now ]; do sleep 0.01; done"})});
  ASSERT_TRUE(AwaitSleepers(1));
  Write("go/now", "");
  EXPECT_EQ(AwaitExit("ann").cause, "exited with status 0");
  EXPECT_TRUE(AwaitSleepers(0));
}

TEST_P(AnyStable, NoProcessIsLeftWhenTheHostIsKilled) {
  // First once all run, and then at moments while they start.
  for (int round = 0; round < 20; ++round) {
    Process host({STABLE_HOST, options.folder, GetParam() ? "sandbox" : "bare", Brood()});
    if (round == 0) {
      ASSERT_TRUE(AwaitSleepers(3));
    }
    std::this_thread::sleep_for(milliseconds(2 * round));
    host.Signal(SIGKILL);
    EXPECT_EQ(host.Finish().signal, SIGKILL);
  }
  EXPECT_TRUE(AwaitSleepers(0));
}

TEST_F(StableTest, WithoutASandboxNothingStartsUnlessThatIsAskedFor) {
  Write("broken/bwrap",
        "#!/bin/sh\necho 'bwrap: No permissions to create a namespace' >&2; exit 1");
  for (const auto& [path, reason] :
       {std::pair{"none", "bubblewrap (bwrap) is not on PATH"}, {"broken", "No permissions"}}) {
    const Outcome outcome =
        Process({STABLE_HOST, options.folder, "sandbox", "exit"}, {{"PATH", options.folder / path}})
            .Finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(reason), HasSubstr("sandbox = false")));
    EXPECT_FALSE(fs::exists(LogOf("ann")));
  }
  const Process host({STABLE_HOST, options.folder, "bare", "echo done"}, {{"PATH", "/none"}});
  EXPECT_THAT(AwaitLog("ann"), HasSubstr("started without a sandbox"));
}

TEST_F(StableTest, AMistakeIsNamedBeforeAnyEntrantStarts) {
  Write("bot", "");
  Write("data/bot", "");
  std::ofstream(options.folder / "bot.py") << "";
  options.hidden = {"data"};
  const std::vector<std::pair<EntrantCommand, std::string>> mistakes = {
      {{}, "the command is empty"},
      {{.words = {"pyhton"}}, "there is no program \"pyhton\" on PATH"},
      {{.words = {"python bot.py"}}, "give each of its words apart"},
      {{.words = {"bot"}}, "write ./bot"},
      {{.words = {"./bot.py"}}, "cup/bot.py is not a file that you may execute"},
      {{.words = {"./other"}}, "cup/other does not exist"},
      {{.words = {"sh", std::string(1, '\0')}}, "null character"},
      {{.words = {"sh"}, .folder = "nowhere"}, "there is no folder"},
      {{.words = {"sh"}, .folder = "data"}, "cup/data would be hidden"},
      {{.words = {"data/bot"}}, "data/bot would be hidden"},
      {{.words = {"sh"}, .environment = {{"A=B", ""}}}, "no variable's name"},
      {{.words = {"sh"}, .environment = {{"ODEON_TOKEN", "x"}}}, "ODEON_TOKEN is set for it"},
      {{.words = {"sh"}, .memory_bytes = 512}, "at least 16MiB"}};
  for (auto [command, problem] : mistakes) {
    EXPECT_THAT(std::string(Stable::Check(command, options).message()), HasSubstr(problem));
    command.name = "bob";
    command.log = LogOf("bob");
    EXPECT_THAT(
        std::string(Stable::Start({Script("ann", ""), command}, options).status().message()),
        AllOf(testing::StartsWith("entrant bob: "), HasSubstr(problem)));
  }
  EntrantCommand bob = Script("bob", "");
  bob.log = options.folder / "bot/log";
  EXPECT_THAT(Stable::Start({Script("ann", ""), bob}, options).status().ToString(),
              HasSubstr("entrant bob: cannot write its log"));
  options.shown = {"lib"};
  EXPECT_THAT(Stable::Start({Script("ann", "")}, options).status().ToString(),
              HasSubstr("there is no lib to show"));
  EXPECT_EQ(Contents(LogOf("ann")), "");
}

}  // namespace
}  // namespace odeon::cli
