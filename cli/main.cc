#include <absl/synchronization/mutex.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <odeon/main.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "odeon/cli/command_line.h"
#include "odeon/cli/interruption.h"
#include "odeon/games/built_in.h"

namespace odeon {
namespace cli {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

// Else the next file to be opened would take a closed stream's place, and be written over.
void FillClosedStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

// Ends the output and tells what went wrong, if anything did.
absl::Status Conclude(const std::string& program, Output& output, const absl::Status& outcome) {
  absl::Status status = output.Close();
  if (status.ok()) status = outcome;
  if (!status.ok() && !WasInterrupted(status)) {
    output.Note(fmt::format("{}: {}", program, std::string(status.message())));
  }
  return status;
}

absl::Status ShowHelp(const std::string& program, const Request& request) {
  // With JSON on, what is said to people goes to standard error.
  Output output(/*json=*/request.incomplete);
  output.Say(request.help);
  return request.incomplete ? absl::InvalidArgumentError("")
                            : Conclude(program, output, absl::OkStatus());
}

// What a user's program adds to the built-in catalogue.
struct Additions {
  std::vector<GameDefinition> games;
  std::vector<GeneratorDefinition> generators;
};

absl::Status RunCommand(const std::string& program, const Request& request, Additions own) {
  Output output(request.flags.json);
  try {
    Catalogue catalogue = BuiltInGames();
    for (GameDefinition& game : own.games) catalogue.Add(std::move(game));
    for (GeneratorDefinition& each : own.generators) catalogue.AddGenerator(std::move(each));
    // The context may have to wait for other commands as it ends, so the user hears first.
    Context context(program, request.flags, std::move(catalogue), output);
    return Conclude(program, output, request.command->Run(context));
  } catch (const std::exception& error) {
    return Conclude(program, output, absl::InternalError(error.what()));
  }
}

absl::Status Run(std::vector<std::string> words, Additions own) {
  if (words.empty()) words.emplace_back("odeon");
  const std::string program = std::filesystem::path(words[0]).filename();
  const absl::StatusOr<Request> request =
      ReadCommandLine(program, {words.begin() + 1, words.end()});
  if (!request.ok()) {
    Output output(/*json=*/false);
    return Conclude(program, output, request.status());
  }
  if (!request->command) return ShowHelp(program, *request);
  return RunCommand(program, *request, std::move(own));
}

}  // namespace
}  // namespace cli

int Main(int argc, const char* const* argv, std::vector<GameDefinition> games,
         std::vector<GeneratorDefinition> generators) {
  cli::FillClosedStreams();
  std::signal(SIGPIPE, SIG_IGN);
  // A limit on the size of files is then a failing disk like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>()));
  // Each of gRPC's failures reaches the user as one line of ours.
  setenv("GRPC_VERBOSITY", "NONE", /*replace=*/0);
  // Debian's Abseil searches for cycles each time that gRPC takes a lock.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const absl::Status status =
      cli::Run({argv, argv + argc}, {std::move(games), std::move(generators)});
  if (status.ok()) return 0;
  if (cli::WasInterrupted(status)) cli::ExitAsInterrupted();
  return absl::IsInvalidArgument(status) ? cli::kWrongUsage : cli::kFailure;
}

}  // namespace odeon
