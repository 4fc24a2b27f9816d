#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/cli/child_process.h"
#include "odeon/cli/uci/messages.h"

namespace odeon::cli::uci {

// Asked often during any wait. True ends the wait with Cancelled.
using Cancelled = std::function<bool()>;

struct EngineSetup {
  std::string path;
  std::vector<std::pair<std::string, std::string>> options;
  // Other names that an unknown option may be a slip for.
  Words other_names;
  // It hangs if it says nothing for this long, though it was asked whether it is ready.
  std::chrono::microseconds silence = std::chrono::seconds(10);
  // Called, on any thread, for each copy that says that it is not registered.
  std::function<void()> on_unregistered = [] {};
};

struct Search {
  std::string go;  // The whole command.
  // When it is told to stop, if it has not moved by then.
  std::optional<std::chrono::microseconds> stop_after;
};

struct BestMove {
  std::string move;  // As the engine wrote it.
  Evaluation evaluation;
};

// One running engine. The message of an error goes on from "the engine", as in "exited with status
// 3". After any error it is good for nothing. One thread at a time may use it.
class Engine {
 public:
  // It is ready for a game. InvalidArgument, with a message that stands alone, for a wrong option.
  static absl::StatusOr<std::unique_ptr<Engine>> Start(const EngineSetup& setup,
                                                       const Cancelled& cancelled);
  // Lets a sound engine quit by itself first.
  ~Engine();

  bool running() const { return !process_->Exit(); }

  absl::Status NewGame(const Cancelled& cancelled);
  // Takes the whole command.
  absl::Status SetPosition(const std::string& position, const Cancelled& cancelled);
  absl::StatusOr<BestMove> Go(const Search& search, const Cancelled& cancelled);

 private:
  using Clock = std::chrono::steady_clock;

  Engine(std::unique_ptr<ChildProcess> process, const EngineSetup& setup)
      : process_(std::move(process)),
        silence_(setup.silence),
        on_unregistered_(setup.on_unregistered) {}

  absl::StatusOr<std::vector<Option>> Greet(const Cancelled& cancelled);
  absl::Status Configure(const EngineSetup& setup, std::span<const Option> options);
  absl::Status Synchronise(const Cancelled& cancelled);
  std::chrono::microseconds TimeToGetReady() const;

  absl::Status Send(const std::string& command);
  absl::Status Ping();
  // The words of the next line, or none if it has not come by then or within a moment.
  absl::StatusOr<Words> Listen(Clock::time_point deadline, const Cancelled& cancelled);
  absl::Status Gone(std::string_view otherwise);
  absl::Status Fail(const std::string& cause);

  std::unique_ptr<ChildProcess> process_;
  std::chrono::microseconds silence_;
  Clock::time_point last_heard_;
  std::function<void()> on_unregistered_;  // Null once it has been called.
  int unanswered_pings_ = 0;
  bool sound_ = true;
};

}  // namespace odeon::cli::uci
