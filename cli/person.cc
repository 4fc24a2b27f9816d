#include "odeon/cli/person.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "odeon/cli/keyboard.h"
#include "odeon/cli/move_entry.h"
#include "odeon/cli/printable.h"
#include "odeon/engine/drawing.h"

namespace odeon::cli {
namespace {

constexpr std::chrono::milliseconds kCancelPollTime(20);
constexpr std::string_view kHelp =
    "Type one of these moves and press Enter. Where only one action is listed,\n"
    "its name can be left out. Give part of a move to see how it can go on, and an\n"
    "empty line to start it again. \"resign\" gives up, and \"quit\" leaves the match\n"
    "unfinished.\n";

class Person final : public Controller {
 public:
  Person(Output& output, std::function<void(absl::Status)> leave)
      : output_(output), leave_(std::move(leave)) {}

  Answer Act(Turn& turn) override {
    Show(turn.view(), turn.events());
    MoveEntry entry(turn);
    while (const std::optional<std::string> line = Ask(turn, entry)) {
      const absl::Status added = entry.Add(*line);
      if (entry.complete()) return entry.move();
      if (added.ok()) continue;
      const std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(*line));
      if (word == "decline" && turn.may_decline()) return kDecline;
      if (word == "resign") return turn.Resign();
      if (word == "quit" || word == "q" || word == "exit") {
        output_.Say("The match is left unfinished.\n");
        return Leave(turn, absl::OkStatus());
      }
      if (word == "help" || word == "?") {
        output_.Say(kHelp);
      } else {
        output_.Say(fmt::format("Not played: {}\n", std::string(added.message())));
      }
    }
    if (turn.cancelled()) return kDecline;
    return Leave(turn, absl::FailedPreconditionError("the input ended before the match did"));
  }

  void OnEnd(const odeon::Ending& ending) override { Show(ending.view, ending.events); }

 private:
  void Show(const View& view, std::span<const Event> events) {
    std::string text = "\n";
    for (const Event& event : events) text += "* " + EventText(view.schema(), event) + "\n";
    output_.Say(text + Draw(view));
  }

  std::optional<std::string> Ask(const Turn& turn, MoveEntry& entry) {
    output_.Say(fmt::format("\n{}{}> ", entry.Choices(), entry.SoFar()));
    std::optional<std::string> line =
        ReadLine(MoveEntry::kMaxLineBytes, [&] { return turn.cancelled(); });
    // A terminal has shown what was typed.
    if (!line || isatty(STDIN_FILENO) != 1) output_.Say(PrintableLine(line.value_or("")) + "\n");
    return line;
  }

  // An answer is dropped only once the turn has been cancelled.
  Answer Leave(const Turn& turn, absl::Status why) {
    leave_(std::move(why));
    while (!turn.cancelled()) std::this_thread::sleep_for(kCancelPollTime);
    return kDecline;
  }

  Output& output_;
  std::function<void(absl::Status)> leave_;
};

}  // namespace

std::unique_ptr<Controller> SeatPerson(Output& output, std::function<void(absl::Status)> leave) {
  return std::make_unique<Person>(output, std::move(leave));
}

}  // namespace odeon::cli
