#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <unistd.h>

#include <limits>
#include <optional>

#include "odeon/cli/command.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/keyboard.h"
#include "odeon/cli/quantities.h"
#include "odeon/cli/replay_source.h"
#include "odeon/cli/sights.h"
#include "odeon/cli/step_report.h"
#include "odeon/engine/viewer.h"

namespace odeon::cli {
namespace {

constexpr std::string_view kKeys =
    "Enter: next   b: back   N: step N   e: end   as SEAT|public|referee   q: quit\n";

class ReplayShow final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(IdOrFileArgument([this](const std::string& word) { replay_ = word; }));
    usage.parameters.back().required = true;
    usage.Add({.name = "--step",
               .value = "N",
               .help = "0 is the start. The last unless given.",
               .read = Number(step_, 0, std::numeric_limits<int32_t>::max())});
    usage.Add(ViewerFlag(who_));
    usage.Add({.name = "--interactive",
               .help = "Step by the keyboard. In a terminal it does so unless --step is given.",
               .read = Switch(interactive_)});
    usage.Add({.name = "--play",
               .value = "TIME",
               .help = "Show every step, from the start or --step, with this pause between.",
               .read = [this](const std::string& word) {
                 return Time(pause_.emplace(), {}, std::chrono::hours(1))(word);
               }});
    usage.Add({.name = "--match",
               .value = "ID",
               .help = "In a file that holds several.",
               .read = MatchIds([this](const std::string& id) { id_in_file_ = id; })});
    usage.examples = {"replay show last", "replay show ID --step 3 --as 1",
                      "replay show lost.replay --play 0.5s"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<ReplaySource> source = OpenReplay(context, replay_, id_in_file_);
    if (!source.ok()) return source.status();
    Output& output = context.output();
    if (pause_) return Play(*source, output);
    const bool in_terminal = output.results_go_to_terminal() && isatty(STDIN_FILENO) == 1;
    if (interactive_ || (in_terminal && !step_ && !output.json())) return Browse(*source, output);
    return ShowStep(*source, output);
  }

 private:
  v1::GetReplayRequest Request() const {
    v1::GetReplayRequest request;
    if (step_) request.set_step(*step_);
    SetViewer(who_, request);
    return request;
  }

  void Print(const v1::GetReplayResponse& replay, const v1::ReplayStep& step, Output& output) {
    output.Print(MatchAtStepJson(replay, step),
                 (last_step_ ? "\n" : MatchText(replay)) + StepText(replay.match(), step));
    output.Flush();
    last_step_ = replay.match().result().steps();
  }

  absl::Status ShowStep(const ReplaySource& source, Output& output) {
    const absl::StatusOr<v1::GetReplayResponse> replay = source(Request());
    if (replay.ok()) Print(*replay, replay->steps().at(0), output);
    return replay.status();
  }

  absl::Status Play(const ReplaySource& source, Output& output) {
    return ForEachStep(
        source, Request(), [&](const v1::GetReplayResponse& replay, const v1::ReplayStep& step) {
          if (last_step_ && !Pause(std::chrono::ceil<std::chrono::milliseconds>(*pause_))) {
            return Interrupted();
          }
          Print(replay, step, output);
          return absl::OkStatus();
        });
  }

  // False if the word is no key.
  bool Obey(const std::string& word) {
    uint32_t number = 0;
    if (word.empty() || word == "n") {
      ++*step_;
    } else if (word == "b") {
      step_ = std::max(*step_, 1U) - 1;
    } else if (word == "e") {
      step_ = last_step_;
    } else if (absl::SimpleAtoi(word, &number)) {
      step_ = number;
    } else {
      return word.starts_with("as ") && ViewerFlag(who_).read(word.substr(3)).ok();
    }
    return true;
  }

  absl::Status Browse(const ReplaySource& source, Output& output) {
    constexpr size_t kLineBytes = 100;
    step_ = step_.value_or(0);
    if (absl::Status shown = ShowStep(source, output); !shown.ok()) return shown;
    output.Say("\n" + std::string(kKeys));
    while (true) {
      output.Say("> ");
      const std::optional<std::string> line =
          ReadLine(kLineBytes, [] { return StopToken().stop_requested(); });
      const std::string word =
          absl::AsciiStrToLower(absl::StripAsciiWhitespace(line.value_or("q")));
      if (word == "q" || word == "quit") {
        return StopToken().stop_requested() ? Interrupted() : absl::OkStatus();
      }
      const auto before = std::pair(step_, who_);
      if (!Obey(word)) {
        output.Say(kKeys);
        continue;
      }
      absl::Status shown = ShowStep(source, output);
      if (shown.ok()) continue;
      if (!absl::IsOutOfRange(shown) && !absl::IsInvalidArgument(shown)) return shown;
      output.Say(std::string(shown.message()) + "\n");
      std::tie(step_, who_) = before;
    }
  }

  std::string replay_;
  std::string id_in_file_;
  std::optional<uint32_t> step_;
  int who_ = Viewer::kReferee;
  bool interactive_ = false;
  std::optional<std::chrono::microseconds> pause_;
  std::optional<uint32_t> last_step_;  // Of the match, once any has been shown.
};

}  // namespace

std::unique_ptr<Command> ReplayShowCommand() { return std::make_unique<ReplayShow>(); }

}  // namespace odeon::cli
