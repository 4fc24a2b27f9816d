#include "odeon/cli/uci/engine.h"

#include <absl/strings/match.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <thread>
#include <utility>

#include "odeon/cli/printable.h"
#include "odeon/cli/quantities.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli::uci {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kCancelInterval(10);
constexpr milliseconds kTimeToExit(500);
// Engines load their networks and clear their tables then.
constexpr std::chrono::microseconds kLeastTimeToGetReady = std::chrono::seconds(10);
constexpr size_t kMaxOptions = 4096;
constexpr size_t kMaxComplaintBytes = 200;

bool Begins(const Words& words, std::string_view word) {
  return !words.empty() && words.front() == word;
}

absl::StatusOr<std::string> OptionCommand(const EngineSetup& setup, std::span<const Option> options,
                                          const std::string& name, const std::string& value) {
  Words known = setup.other_names;
  for (const Option& option : options) {
    if (absl::EqualsIgnoreCase(option.name, name)) return option.Command(value);
    known.push_back(option.name);
  }
  return absl::InvalidArgumentError(UnknownName("option", name, known));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Engine>> Engine::Start(const EngineSetup& setup,
                                                      const Cancelled& cancelled) {
  auto process = ChildProcess::Start({setup.path});
  if (!process.ok()) return process.status();
  std::unique_ptr<Engine> engine(new Engine(*std::move(process), setup));
  const absl::StatusOr<std::vector<Option>> options = engine->Greet(cancelled);
  if (!options.ok()) return options.status();
  if (absl::Status set = engine->Configure(setup, *options); !set.ok()) return set;
  if (absl::Status ready = engine->Synchronise(cancelled); !ready.ok()) return ready;
  if (absl::Status ready = engine->NewGame(cancelled); !ready.ok()) return ready;
  return engine;
}

Engine::~Engine() {
  const Clock::time_point deadline = Clock::now() + kTimeToExit;
  if (!sound_ || !process_->Write("quit\n", deadline)) return;
  while (process_->ReadLine(deadline) && Clock::now() < deadline) {
  }
}

absl::Status Engine::NewGame(const Cancelled& cancelled) {
  const absl::Status sent = Send("ucinewgame");
  return sent.ok() ? Synchronise(cancelled) : sent;
}

absl::Status Engine::SetPosition(const std::string& position, const Cancelled& cancelled) {
  const absl::Status sent = Send(position);
  // The wait also drops whatever it went on to say about its last search.
  return sent.ok() ? Synchronise(cancelled) : sent;
}

absl::StatusOr<BestMove> Engine::Go(const Search& search, const Cancelled& cancelled) {
  last_heard_ = Clock::now();
  const Clock::time_point never = Clock::time_point::max();
  Clock::time_point stop_at = search.stop_after ? last_heard_ + *search.stop_after : never;
  Clock::time_point give_up_at = never;
  BestMove best;
  absl::Status status = Send(search.go);
  while (status.ok()) {
    const absl::StatusOr<Words> words = Listen(stop_at, cancelled);
    if (!words.ok()) return words.status();
    if (Begins(*words, "info")) best.evaluation.Hear(std::span(*words).subspan(1));
    if (Begins(*words, "bestmove")) {
      best.move = words->size() > 1 ? (*words)[1] : "";
      return best;
    }
    const Clock::time_point now = Clock::now();
    if (now - last_heard_ >= silence_ && unanswered_pings_ > 0) {
      status = Fail(fmt::format("hung: it was silent for {}, and did not answer \"isready\"",
                                TimeText(silence_)));
    } else if (now >= give_up_at) {
      status = Fail("hung: it gave no move, even after \"stop\"");
    } else if (now >= stop_at) {
      stop_at = never;
      give_up_at = now + silence_ / 2;
      status = Send("stop");
    } else if (now - last_heard_ >= silence_ / 2 && unanswered_pings_ == 0) {
      // It has half of the time to answer, even if this process was suspended for longer.
      last_heard_ = now - silence_ / 2;
      status = Ping();
    }
  }
  return status;
}

absl::StatusOr<std::vector<Option>> Engine::Greet(const Cancelled& cancelled) {
  if (absl::Status sent = Send("uci"); !sent.ok()) return sent;
  std::vector<Option> options;
  for (const auto deadline = Clock::now() + TimeToGetReady(); Clock::now() < deadline;) {
    const absl::StatusOr<Words> words = Listen(deadline, cancelled);
    if (!words.ok()) return words.status();
    if (Begins(*words, "uciok")) return options;
    if (!Begins(*words, "option") || options.size() == kMaxOptions) continue;
    Option option = Option::Parse(std::span(*words).subspan(1));
    if (!option.name.empty()) options.push_back(std::move(option));
  }
  return Fail(
      fmt::format(R"(did not answer "uci" with "uciok" within {})", TimeText(TimeToGetReady())));
}

absl::Status Engine::Configure(const EngineSetup& setup, std::span<const Option> options) {
  std::vector<std::string> commands;
  // These two tell it how it will be used, whatever its own defaults are.
  for (const char* name : {"Ponder", "UCI_AnalyseMode"}) {
    const absl::StatusOr<std::string> command = OptionCommand(setup, options, name, "false");
    if (command.ok()) commands.push_back(*command);
  }
  for (const auto& [name, value] : setup.options) {
    const absl::StatusOr<std::string> command = OptionCommand(setup, options, name, value);
    if (!command.ok()) return command.status();
    commands.push_back(*command);
  }
  for (const std::string& command : commands) {
    if (absl::Status sent = Send(command); !sent.ok()) return sent;
  }
  return absl::OkStatus();
}

absl::Status Engine::Synchronise(const Cancelled& cancelled) {
  if (absl::Status sent = Ping(); !sent.ok()) return sent;
  for (const auto deadline = Clock::now() + TimeToGetReady(); Clock::now() < deadline;) {
    const absl::StatusOr<Words> words = Listen(deadline, cancelled);
    if (!words.ok() || unanswered_pings_ == 0) return words.status();
  }
  return Fail(
      fmt::format(R"(hung: it did not answer "isready" within {})", TimeText(TimeToGetReady())));
}

std::chrono::microseconds Engine::TimeToGetReady() const {
  return std::max(silence_, kLeastTimeToGetReady);
}

absl::Status Engine::Send(const std::string& command) {
  if (process_->Write(command + "\n", Clock::now() + silence_)) return absl::OkStatus();
  return Gone("stopped reading its input");
}

absl::Status Engine::Ping() {
  ++unanswered_pings_;
  return Send("isready");
}

absl::StatusOr<Words> Engine::Listen(Clock::time_point deadline, const Cancelled& cancelled) {
  if (cancelled()) {
    sound_ = false;
    return absl::CancelledError("was not waited for");
  }
  const auto line = process_->ReadLine(std::min(deadline, Clock::now() + kCancelInterval));
  if (!line && process_->ended()) return Gone("closed its output");
  if (!line) return Words();
  last_heard_ = Clock::now();
  Words words = WordsOf(*line);
  if (Begins(words, "readyok") && unanswered_pings_ > 0) --unanswered_pings_;
  if (words.size() < 2 || words[1] != "error") return words;
  if (words[0] == "copyprotection") return Fail("failed the check of its copy protection");
  // It may answer this with the same error again.
  if (words[0] == "registration" && on_unregistered_) {
    std::exchange(on_unregistered_, nullptr)();
    if (absl::Status sent = Send("register later"); !sent.ok()) return sent;
  }
  return words;
}

absl::Status Engine::Gone(std::string_view otherwise) {
  // A process that exits closes its files a moment before its status can be had.
  const Clock::time_point deadline = Clock::now() + kTimeToExit;
  while (running() && Clock::now() < deadline) std::this_thread::sleep_for(milliseconds(1));
  return Fail(process_->Exit().value_or(std::string(otherwise)));
}

absl::Status Engine::Fail(const std::string& cause) {
  sound_ = false;
  const std::string complaint = process_->LastComplaint().substr(0, kMaxComplaintBytes);
  return absl::FailedPreconditionError(
      complaint.empty() ? cause
                        : fmt::format("{}; its last words: {}", cause, PrintableLine(complaint)));
}

}  // namespace odeon::cli::uci
