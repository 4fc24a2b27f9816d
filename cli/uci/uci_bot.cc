#include "odeon/cli/uci/uci_bot.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <utility>

#include "odeon/cli/child_process.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/quantities.h"
#include "odeon/cli/uci/engine_controller.h"
#include "odeon/cli/usage.h"

namespace odeon::cli::uci {
namespace {

using std::chrono::milliseconds;

// A copy of Stockfish takes over 100 MB, and a player can be given thousands of seats.
constexpr int kLeastDefaultEngines = 16;
constexpr int kMostEngines = 4096;
constexpr size_t kMaxLabelBytes = 128;
constexpr std::chrono::days kLongestWait(1);

struct BotParameters {
  EngineSetup setup;
  SearchLimits limits;
  int engines = std::max<int>(kLeastDefaultEngines, std::thread::hardware_concurrency());
};

// Whatever is not named here is one of the engine's options.
absl::Status Read(const BotSpec& spec, BotParameters& into) {
  const std::map<std::string, Reader> readers = {
      {"nodes", Number(into.limits.nodes, 1, kMaxCount)},
      {"depth", Number(into.limits.depth, 1, 1000)},
      {"movetime", Number(into.limits.movetime, 1, milliseconds(kLongestWait).count())},
      {"timeout",
       [&](const std::string& word) {
         return Time(into.limits.timeout.emplace(), milliseconds(1), kLongestWait)(word);
       }},
      {"silence", Time(into.setup.silence, milliseconds(100), kLongestWait)},
      {"engines", Number(into.engines, 1, kMostEngines)}};
  for (const auto& [name, unused] : readers) into.setup.other_names.push_back(name);
  for (const auto& [name, value] : spec.parameters) {
    const auto reader = readers.find(name);
    if (reader == readers.end()) {
      into.setup.options.emplace_back(name, value);
    } else if (const absl::Status read = reader->second(value); !read.ok()) {
      return absl::InvalidArgumentError(fmt::format("{} {}", name, std::string(read.message())));
    }
  }
  return absl::OkStatus();
}

absl::Status NoProgram() {
  return absl::InvalidArgumentError(R"(the bot "uci" needs a program, as in uci:stockfish)");
}

// Paths and options can be longer than a label may be.
std::string LabelOf(const BotSpec& spec) {
  return Shortened(PrintableLine(spec.text), kMaxLabelBytes);
}

absl::StatusOr<Entrant> Start(const BotSpec& spec, int games_at_once, Output& output) {
  BotParameters parameters;
  if (absl::Status read = Read(spec, parameters); !read.ok()) return read;
  absl::StatusOr<std::string> path = FindProgram(spec.argument);
  if (!path.ok()) return absl::InvalidArgumentError(path.status().message());
  parameters.setup.path = *std::move(path);

  parameters.setup.on_unregistered = [&output, label = LabelOf(spec),
                                      told = std::make_shared<std::atomic_flag>()] {
    if (!told->test_and_set()) {
      output.Note(label + " is not registered, and may lack some features.");
    }
  };
  const std::shared_ptr<EngineController::Shared> shared(new EngineController::Shared{
      .label = LabelOf(spec),
      .limits = parameters.limits,
      .output = output,
      .pool = EnginePool(std::move(parameters.setup), parameters.engines)});
  absl::Status started =
      shared->pool.Prepare(games_at_once, [] { return StopToken().stop_requested(); });
  if (absl::IsInvalidArgument(started)) return started;
  if (!started.ok()) {
    return absl::Status(started.code(), "the engine " + std::string(started.message()));
  }
  Entrant entrant{.label = shared->label, .make = [shared](const Seating& seating) {
                    return std::make_unique<EngineController>(shared, seating);
                  }};
  entrant.check = CheckIsChess;
  entrant.thinks = true;
  return entrant;
}

}  // namespace

absl::Status CheckBot(const BotSpec& spec) {
  if (spec.argument.empty()) return NoProgram();
  BotParameters parameters;
  absl::Status read = Read(spec, parameters);
  return read.ok() ? FindProgram(spec.argument).status() : read;
}

absl::StatusOr<Entrant> StartBot(const BotSpec& spec, int games_at_once, Output& output) {
  if (spec.argument.empty()) return NoProgram();
  absl::StatusOr<Entrant> entrant = Start(spec, games_at_once, output);
  if (entrant.ok()) return entrant;
  return absl::Status(entrant.status().code(),
                      fmt::format("uci:{}: {}", PrintableLine(spec.argument),
                                  std::string(entrant.status().message())));
}

}  // namespace odeon::cli::uci
