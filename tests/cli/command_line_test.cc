#include <algorithm>
#include <iterator>
#include <sstream>

#include "cli/program_fixture.h"
#include "odeon/cli/command.h"
#include "odeon/cli/json.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/quantities.h"

namespace odeon {
namespace {

using testing::HasSubstr;
using CommandLine = ProgramTest;

Words Split(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

TEST_F(CommandLine, EveryCommandIsListedAndHasHelpWithExamples) {
  const Outcome overview = Run({"--help"});
  for (const cli::CommandEntry& command : cli::Commands()) {
    const std::string name(command.name);
    EXPECT_THAT(overview, Prints("\n  " + name + " "));
    const Outcome help = Run(Split(name + " --help"));
    EXPECT_THAT(help, Prints("Usage: odeon " + name));
    EXPECT_THAT(help, Prints("Examples:\n  odeon " + name));
    EXPECT_THAT(help, Prints("--json"));
    EXPECT_EQ(Run(Split("help " + name)).out, help.out);
  }
  EXPECT_FALSE(exists(data_folder()));
}

TEST_F(CommandLine, WithoutACommandItListsThemAsWrongUsage) {
  for (const Words& words : {Words{}, Words{"game"}}) {
    const Outcome outcome = Run(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("game perft"));
  }
}

TEST(Quantities, AreReadAsPeopleTypeThem) {
  using std::chrono::microseconds;
  for (const char* word : {"90", "90s", "1.5m", "1.5 MIN", "90000ms", "0.025h"}) {
    EXPECT_EQ(cli::ParseTime(word), microseconds(90'000'000)) << word;
  }
  EXPECT_EQ(cli::ParseTime("0.0000001"), microseconds(1));
  for (const char* word : {"", "s", "-1", "1e3", "nan", "1.2.3", "1,5", "99999999999999999999d"}) {
    EXPECT_EQ(cli::ParseTime(word), std::nullopt) << word;
  }
  for (const char* word : {"1536MiB", "1.5g", "1.5 GiB", "1610612736"}) {
    EXPECT_EQ(cli::ParseSize(word), 1'610'612'736) << word;
  }
  EXPECT_EQ(cli::ParseSize("2MB"), 2'000'000);
  EXPECT_EQ(cli::SizeText(1'610'612'736), "1536MiB");
}

TEST_F(CommandLine, GivesItsVersion) { EXPECT_THAT(Run({"--version"}), Prints("odeon 1.")); }

TEST_F(CommandLine, WrongUsageGetsOneLineThatSaysHowToMendIt) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"mtach", R"(did you mean "match"?)"},
      {"replay verfy", R"(did you mean "verify"?)"},
      {"perft", R"(did you mean "game perft"?)"},
      {"game show conect4", R"(did you mean "connect_four"?)"},
      {"game show goofspiel --set card=3", R"(did you mean "cards"?)"},
      {"game show goofspiel --set cards=99", "cards must be 1 to 52"},
      {"game show goofspiel --set cards", "--set must be KEY=VALUE"},
      {"game show", "GAME is missing"},
      {"match tic_tac_toe first first --clock 0+1", "--clock must be a bank above 0"},
      {"match tic_tac_toe first first --clock 10+", "as in 10+0.1"},
      {"match tic_tac_toe first first --move-time 3y",
       "--move-time must be a time from 1ms to 30d"},
      {"serve --memory 1MiB", "--memory must be a size from 64MiB"},
      {"serve --listen 0.0.0.0:0", "--insecure"},
      {"serve --http 0.0.0.0:0", "--insecure"},
      {"serve --tls-cert cert.pem", "give both"},
      {"bot random", "give --token"},
      {"game show goofspiel extra", R"(unexpected "extra")"},
      {"game perft tic_tac_toe", "--depth is missing"},
      {"game perft tic_tac_toe --depth", "--depth needs a value"},
      {"game perft tic_tac_toe --dpeth 3", R"(did you mean "--depth"?)"},
      {"game perft tic_tac_toe --depth=-1", "--depth must be a whole number from 0 to 1000"},
      {"game playouts tic_tac_toe --count 0", "--count must be a whole number from 1"},
      {"game playouts tic_tac_toe --count 1e3", R"(not "1e3")"},
      {"game playouts tic_tac_toe --count 1 --seed 18446744073709551616", "--seed must be"},
      {"game list --json=no", "--json takes no value"},
      {"replay list --data --json", "--data needs a value"},
      {"match tic_tac_toe", "BOT is missing"},
      {"match tic_tac_toe random radnom", R"(did you mean "random"?)"},
      {"match tic_tac_toe random random --concurrency 0", "--concurrency must be"},
      {"play tic_tac_toe --vs frist", R"(did you mean "first"?)"},
      {"replay list --server nowhere", "must be HOST:PORT"},
      {"replay list --server ::1:50051", "--server or ODEON_SERVER must be HOST:PORT"},
      {"replay show 12", "32 hexadecimal digits"},
      {"replay verify", "either a match's ID or --all"},
      {"serve --sync never", "--sync must be full or process"},
      {"serve --listen 127.0.0.1:65536", "--listen must be HOST:PORT"}};
  for (const auto& [line, message] : mistakes) {
    const Outcome outcome = Run(Split(line));
    EXPECT_THAT(outcome, FailsWith(2, message)) << line;
    EXPECT_EQ(outcome.out, "") << line;
  }
  EXPECT_FALSE(exists(data_folder()));
}

TEST_F(CommandLine, FlagsMayStandAnywhere) {
  const Outcome outcome =
      Run(Split("--json --data unused game step --set cards=2 goofspiel 1 --set=seats=3 -- 2 2"));
  EXPECT_THAT(outcome, Prints(R"("steps":1)"));
}

TEST_F(CommandLine, CompletionIsForTheProgramThatPrintsIt) {
  UseOwnGames();
  EXPECT_THAT(Run({"completion", "bash"}), Prints("-F _odeon own_games\n"));
  EXPECT_THAT(Run({"completion", "zsh"}), Prints("#compdef own_games\n"));
  EXPECT_THAT(Run({"completion", "fish"}), Prints("complete -c own_games "));

  const std::filesystem::path misnamed = home() / "odeon (1)";
  std::filesystem::create_symlink(ODEON_PROGRAM, misnamed);
  EXPECT_THAT(Process({misnamed, "completion", "bash"}).Finish(), FailsWith(1, "would misread"));
}

TEST_F(CommandLine, AnEchoedWordCannotControlTheTerminal) {
  const Outcome outcome = Run({"\x1b[2J\xc2\x9b\n"});
  EXPECT_THAT(outcome, FailsWith(2, "unknown command"));
  EXPECT_EQ(outcome.err.find_first_of("\x1b\x9b"), std::string::npos);
}

TEST_F(CommandLine, OutputThatCannotBeWrittenIsAFailure) {
  Process shell({"/bin/sh", "-c", "exec \"$0\" game list >/dev/full", ODEON_PROGRAM},
                {{"ODEON_SERVER", ""}});
  EXPECT_THAT(shell.Finish(), FailsWith(1, "cannot write the output: No space left"));
}

TEST(Printable, SpellsOutWhateverATerminalWouldObey) {
  EXPECT_EQ(cli::Printable("a\x1b[0m\r\t\x7f\n"), "a\\x1b[0m\\x0d\\x09\\x7f\n");
  EXPECT_EQ(cli::PrintableLine("a\nb"), "a\\x0ab");
  EXPECT_EQ(cli::Printable("\xc2\x9b"), "\\xc2\\x9b");
  EXPECT_EQ(cli::Printable("\xe2\x80\xae"), "\\xe2\\x80\\xae");
}

TEST(Printable, SpellsOutMalformedBytesAndKeepsEveryScript) {
  EXPECT_EQ(cli::Printable("\x9b \xc0\xa0 \xe2\x82"), "\\x9b \\xc0\\xa0 \\xe2\\x82");
  EXPECT_EQ(cli::Printable("café ♞ 囲碁 🎲"), "café ♞ 囲碁 🎲");
}

TEST(Json, AnyTextComesBackFromOneLineOfAscii) {
  const std::string text = "\"\\\n\x1b\x7f\xc2\x9b♞";
  const std::string line = cli::Json().Add(text, Words{text, "["}).Add("bad", "\xff").text();
  EXPECT_TRUE(std::ranges::all_of(line, [](char c) { return c >= ' ' && c <= '~'; })) << line;
  EXPECT_EQ(Record::parse(line), (Record{{text, Words{text, "["}}, {"bad", "\ufffd"}}));
}

TEST(Json, NumbersStayNumbers) {
  const std::vector<std::vector<double>> reals = {{}, {1, -0.25, 1e300 * 1e300}};
  EXPECT_EQ(cli::Json().Add("a", reals).Add("b", UINT64_MAX).Add("c", cli::Json()).text(),
            R"({"a":[[],[1,-0.25,null]],"b":18446744073709551615,"c":{}})");
}

}  // namespace
}  // namespace odeon
