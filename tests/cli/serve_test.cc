#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <set>

#include "cli/program_fixture.h"

namespace odeon {
namespace {

namespace fs = std::filesystem;

using testing::HasSubstr;
using testing::SizeIs;
using Serving = ProgramTest;
using DataFolders = ProgramTest;

const Words one_match = {"match", "tic_tac_toe", "random", "random"};
const Words endless_matches = {"match",   "connect_four", "random", "random",
                               "--count", "1000000",      "--json"};
const Words a_game = {"play", "tic_tac_toe", "--vs", "first"};
constexpr std::string_view kWinningMoves = "5\n3\n7\n";

// A loopback port on which nothing listens, and nothing else can.
class DeadPort {
 public:
  DeadPort() {
    sockaddr_in local{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof local;
    EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&local), size), 0);
    getsockname(socket_, reinterpret_cast<sockaddr*>(&local), &size);
    address_ = "127.0.0.1:" + std::to_string(ntohs(local.sin_port));
  }
  ~DeadPort() { close(socket_); }

  const std::string& address() const { return address_; }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::string address_;
};

std::string FetchMetrics(const std::string& address) {
  const int client = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in remote{.sin_family = AF_INET,
                     .sin_port = htons(std::stoi(address.substr(address.find(':') + 1))),
                     .sin_addr = {htonl(INADDR_LOOPBACK)}};
  EXPECT_EQ(connect(client, reinterpret_cast<sockaddr*>(&remote), sizeof remote), 0);
  const std::string request = "GET /metrics HTTP/1.0\r\n\r\n";
  EXPECT_EQ(write(client, request.data(), request.size()), request.size());
  std::string page;
  std::array<char, 4096> bytes{};
  for (ssize_t size = 0; (size = read(client, bytes.data(), bytes.size())) > 0;) {
    page.append(bytes.data(), size);
  }
  close(client);
  return page;
}

bool IsPrivate(const fs::path& path) {
  return (fs::status(path).permissions() & ~fs::perms::owner_all) == fs::perms::none;
}

TEST_F(Serving, CommandsOnItsFolderUseIt) {
  const RunningServer server = Serve({"--sync", "process"});
  OnlyRecord(one_match);
  EXPECT_THAT(FetchMetrics(server.http),
              HasSubstr("odeon_step_duration_seconds_count{game=\"tic_tac_toe\"}"));
}

TEST_F(Serving, ItCanBeNamedByFlagOrVariable) {
  const RunningServer server = Serve({"--data", home() / "elsewhere"});
  OnlyRecord({"match", "kuhn_poker", "first", "first", "--server", server.grpc});
  SetVariable("ODEON_SERVER", server.grpc);
  EXPECT_THAT(Records({"replay", "list"}), SizeIs(1));
  EXPECT_FALSE(exists(data_folder()));
}

TEST_F(Serving, EitherSignalStopsItCleanly) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const RunningServer server = Serve();
    OnlyRecord(one_match);
    server.process->Signal(signal);
    const Outcome outcome = server.process->Finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(ParseLines(outcome.out), SizeIs(1));
    EXPECT_FALSE(exists(data_folder() / "address"));
  }
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["verified"], 2);
}

TEST_F(Serving, ItStopsWithItsInputOnlyIfAsked) {
  const RunningServer lasting = Serve({"--data", home() / "other"});
  lasting.process->CloseInput();
  const RunningServer server = Serve({"--until-stdin-closes"});
  server.process->Type("this is dropped\n");
  OnlyRecord({"replay", "verify", "--all", "--server", server.grpc});
  // As when the parent has died.
  server.process->CloseOutput();
  EXPECT_EQ(server.process->Finish().status, 0);
  EXPECT_FALSE(exists(data_folder() / "address"));
  OnlyRecord({"replay", "verify", "--all", "--server", lasting.grpc});
}

TEST_F(Serving, StoppingItEndsARunThatHasNoPatienceWithOneLine) {
  const RunningServer server = Serve();
  const auto play = Start({"play", "tic_tac_toe", "--patience", "0"});
  play->AwaitOutput("\n> ");
  server.process->Signal(SIGTERM);
  EXPECT_EQ(server.process->Finish().status, 0);
  play->AwaitEndOfOutput();
  EXPECT_THAT(play->Finish(), FailsWith(1, server.grpc));
}

TEST_F(Serving, ABusyPortGivesOneLine) {
  const RunningServer first = Serve({"--data", home() / "first"});
  EXPECT_THAT(Run({"serve", "--listen", first.grpc, "--http", "127.0.0.1:0"}),
              FailsWith(1, first.grpc));
  EXPECT_THAT(Run({"serve", "--listen", "127.0.0.1:0", "--http", first.http}),
              FailsWith(1, first.http));
}

TEST_F(Serving, ASecondServerOnOneFolderGivesOneLine) {
  const RunningServer first = Serve();
  EXPECT_THAT(Run({"serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"}),
              FailsWith(1, "in use by the server at " + first.grpc));
  OnlyRecord(one_match);
}

TEST_F(Serving, AnUnreachableServerGivesOneLine) {
  const DeadPort port;
  SetVariable("ODEON_SERVER", port.address());
  for (const Words& words : {one_match, a_game, Words{"replay", "list"}, Words{"game", "list"}}) {
    EXPECT_THAT(Run(words), FailsWith(1, "cannot reach a server at " + port.address()));
  }
}

TEST_F(Serving, TheDemonstrationPlaysEachGameAndLeavesNoMatchLive) {
  const RunningServer server = Serve({"--demo"});
  std::set<std::string> games;
  while (games.size() < 5 && !HasFailure()) {
    for (const Record& match : Records({"live", "list"})) {
      games.insert(match["game"].get<std::string>());
    }
  }
  server.process->Signal(SIGINT);
  EXPECT_EQ(server.process->Finish().status, 0);
  EXPECT_THAT(FetchMetrics(Serve().http), HasSubstr("\nodeon_live_matches 0\n"));
}

TEST_F(DataFolders, AreTheirOwnersAlone) {
  const RunningServer server = Serve();
  OnlyRecord(one_match);
  EXPECT_TRUE(IsPrivate(data_folder()));
  for (const fs::path& file : fs::directory_iterator(data_folder())) {
    EXPECT_TRUE(IsPrivate(file)) << file;
  }
}

TEST_F(DataFolders, OneThatHoldsOtherFilesKeepsItsPermissions) {
  fs::create_directories(data_folder() / "notes");
  fs::permissions(data_folder(), fs::perms::group_read, fs::perm_options::add);
  OnlyRecord(one_match);
  EXPECT_FALSE(IsPrivate(data_folder()));
  EXPECT_TRUE(IsPrivate(data_folder() / "odeon.db"));
}

TEST_F(DataFolders, TheFlagBeatsTheVariableWhichBeatsTheHome) {
  SetVariable("ODEON_DATA", home() / "variable");
  Records({"replay", "list", "--data", home() / "flag"});
  EXPECT_TRUE(exists(home() / "flag/odeon.db"));
  EXPECT_FALSE(exists(home() / "variable"));
  Records({"replay", "list"});
  EXPECT_TRUE(exists(home() / "variable/odeon.db"));
  SetVariable("ODEON_DATA", "");
  SetVariable("XDG_DATA_HOME", "");
  Records({"replay", "list"});
  EXPECT_TRUE(exists(home() / ".local/share/odeon/odeon.db"));
  SetVariable("HOME", "");
  EXPECT_THAT(Run({"replay", "list"}), FailsWith(1, "--data"));
}

TEST_F(DataFolders, OneThatCannotBeUsedGivesOneLine) {
  const fs::path file = home() / "odeon.db";
  std::ofstream(file) << std::string(4096, 'x');
  EXPECT_THAT(Run({"replay", "list", "--data", file}), FailsWith(1, "cannot use " + file.string()));
  EXPECT_THAT(Run({"replay", "list", "--data", home()}), FailsWith(1, file));
}

TEST_F(DataFolders, TheAddressOfAKilledServerDoesNoHarm) {
  const RunningServer killed = Serve();
  OnlyRecord(one_match);
  killed.process->Signal(SIGKILL);
  killed.process->Finish();
  ASSERT_TRUE(exists(data_folder() / "address"));
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["verified"], 1);
}

TEST_F(DataFolders, AGuestMayEndBeforeItsHost) {
  const auto host = Start(a_game);
  host->AwaitOutput("\n> ");
  OnlyRecord(one_match);
  host->Type(kWinningMoves);
  EXPECT_THAT(host->Finish(), Prints("You win!"));
}

TEST_F(DataFolders, AHostThatEndsOrIsInterruptedWaitsForItsGuest) {
  for (const bool interrupted : {false, true}) {
    const auto host = Start(a_game);
    host->AwaitOutput("\n> ");
    const auto guest = Start(a_game);
    guest->AwaitOutput("\n> ");
    if (interrupted) {
      host->Signal(SIGINT);
    } else {
      host->Type(kWinningMoves);
    }
    host->AwaitEndOfOutput();
    host->AwaitError("Waiting for the other commands");
    guest->Type(kWinningMoves);
    EXPECT_THAT(guest->Finish(), Prints("You win!"));
    EXPECT_EQ(host->Finish().status, interrupted ? -1 : 0);
  }
}

TEST_F(DataFolders, ASignalEndsAHostsWait) {
  const auto host = Start(a_game);
  host->AwaitOutput("\n> ");
  const auto guest = Start(a_game);
  guest->AwaitOutput("\n> ");
  host->Type(kWinningMoves);
  host->AwaitError("Waiting for the other commands");
  host->Signal(SIGTERM);
  EXPECT_EQ(host->Finish().status, 0);
  guest->AwaitEndOfOutput();
  EXPECT_THAT(guest->Finish(), FailsWith(1, "server"));
}

TEST_F(DataFolders, ManyCommandsAtOnceAllWork) {
  std::vector<std::unique_ptr<Process>> commands(12);
  for (auto& command : commands) command = Start(one_match);
  for (auto& command : commands) EXPECT_THAT(command->Finish(), Prints("1 match"));
  EXPECT_THAT(Records({"replay", "list"}), SizeIs(commands.size()));
}

TEST_F(DataFolders, AnInterruptedRunKeepsEveryMatchThatItPrinted) {
  const auto run = Start(endless_matches);
  run->AwaitOutput("\n");
  run->Signal(SIGTERM);
  const Outcome outcome = run->Finish();
  EXPECT_EQ(outcome.signal, SIGTERM);
  EXPECT_FALSE(exists(data_folder() / "address"));
  const std::vector<Record> listed = Records({"replay", "list"});
  const std::set<Record> stored(listed.begin(), listed.end());
  for (const Record& match : ParseLines(outcome.out)) EXPECT_TRUE(stored.contains(match)) << match;
}

TEST_F(DataFolders, AClosedOutputPipeEndsARunQuietly) {
  const auto run = Start(endless_matches);
  run->AwaitOutput("\n");
  run->CloseOutput();
  const Outcome outcome = run->Finish();
  EXPECT_EQ(outcome.signal, SIGPIPE);
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("odeon:")));
  EXPECT_FALSE(exists(data_folder() / "address"));
}

TEST_F(DataFolders, AReaderThatHasStalledDoesNotKeepARunFromStopping) {
  const RunningServer server = Serve();
  Process run({"/bin/sh", "-c", R"(mkfifo "$0" && exec "$@" 1<>"$0")", home() / "unread",
               ODEON_PROGRAM, "match", "kuhn_poker", "first", "first", "--count", "1000000",
               "--concurrency", "2000", "--json", "--server", server.grpc});
  // Their lines are more than a pipe holds.
  while (Records({"replay", "list"}).size() < 1000 && !HasFailure()) {
  }
  run.Signal(SIGTERM);
  EXPECT_EQ(run.Finish().signal, SIGTERM);
}

TEST_F(DataFolders, ClosedStreamsDoNotBecomeItsFiles) {
  Process run({"/bin/sh", "-c", R"(exec "$@" <&- >&- 2>&-)", "sh", ODEON_PROGRAM, "match",
               "tic_tac_toe", "first", "first", "--data", data_folder()},
              {{"ODEON_SERVER", ""}});
  EXPECT_EQ(run.Finish().status, 0);
  EXPECT_EQ(file_size(data_folder() / "lock"), 0);
}

}  // namespace
}  // namespace odeon
