// Runs the walk-through of docs/protocol.md, as it is printed there, with the real grpcurl.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

// The section's fenced blocks of one language, joined.
std::string Blocks(const std::string& language) {
  std::ifstream manual("docs/protocol.md");
  std::string blocks;
  bool in_section = false;
  bool in_block = false;
  for (std::string line; std::getline(manual, line);) {
    if (line.starts_with("## ")) in_section = line == "## A whole game with grpcurl";
    if (line.starts_with("```")) {
      in_block = in_section && line == "```" + language;
    } else if (in_block) {
      blocks += line + "\n";
    }
  }
  return blocks;
}

struct Outcome {
  bool succeeded = false;
  std::string output;
};

// Stops at the first command that fails. `timeout` ends all that the script has started.
Outcome RunScript(const std::string& script, const std::string& address) {
  std::vector<std::string> words = {"env",      "ODEON_SERVER=" + address,
                                    "timeout",  std::to_string(kPatience.count()),
                                    "bash",     "-euo",
                                    "pipefail", "-c",
                                    script};
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot open a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "env", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  Outcome outcome;
  for (char byte = 0; read(ends[0], &byte, 1) == 1;) outcome.output += byte;
  close(ends[0]);
  int status = 0;
  outcome.succeeded = error == 0 && waitpid(child, &status, 0) == child && status == 0;
  return outcome;
}

// The number of workers decides the handles, which a client must not guess.
class Walkthrough : public testing::TestWithParam<int> {};

TEST_P(Walkthrough, GrpcurlPlaysAWholeGameAndPrintsWhatTheManualShows) {
  const TestServer server(GetParam());
  if (!RunScript("command -v grpcurl; command -v jq", server.grpc_address()).succeeded) {
    const char* ci = std::getenv("CI");
    ASSERT_FALSE(ci != nullptr && std::string_view(ci) == "true") << "grpcurl or jq is missing";
    GTEST_SKIP() << "needs grpcurl and jq on PATH, as `make test` provides them";
  }
  const Outcome outcome = RunScript(Blocks("sh"), server.grpc_address());
  EXPECT_TRUE(outcome.succeeded);
  EXPECT_EQ(outcome.output, Blocks("text"));

  const auto replays = server->Get<v1::ListReplaysResponse>();
  ASSERT_EQ(replays.matches_size(), 1);
  EXPECT_EQ(replays.matches(0).result().end(), v1::END_FINISHED);
}

INSTANTIATE_TEST_SUITE_P(Workers, Walkthrough, testing::Values(1, 4));

}  // namespace
}  // namespace odeon::harness
