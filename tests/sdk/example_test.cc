#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "sdk/served.h"

namespace odeon {
namespace {

class Manual : public ServedTest {};

TEST_F(Manual, ItsExampleBeatsRandom) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  std::string program = SDK_EXAMPLE;
  std::string server = address();
  const std::array<char*, 3> arguments = {program.data(), server.data(), nullptr};
  pid_t child = 0;
  ASSERT_EQ(posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ), 0);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  std::array<char, 128> output{};
  EXPECT_GT(read(ends[0], output.data(), output.size() - 1), 0);
  close(ends[0]);
  EXPECT_EQ(status, 0);
  EXPECT_THAT(output.data(), testing::MatchesRegex("won [7-9][0-9][0-9] of 1000\n"));
}

}  // namespace
}  // namespace odeon
