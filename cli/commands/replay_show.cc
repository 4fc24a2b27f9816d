#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/match_report.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/sights.h"
#include "odeon/engine/viewer.h"

namespace odeon::cli {
namespace {

constexpr uint32_t kMaxNumber = std::numeric_limits<int32_t>::max();

std::vector<std::string> EventTexts(const v1::GetReplayResponse& replay) {
  std::vector<std::string> texts;
  for (const v1::Event& event : replay.events()) texts.push_back(EventText(event));
  return texts;
}

Settings SettingsOf(const v1::Match& match) {
  return {match.settings().begin(), match.settings().end()};
}

Json ToJson(const v1::GetReplayResponse& replay) {
  MatchReport report = MatchReport::Of(replay.match());
  report.result.digest = replay.digest();
  std::vector<Json> played;
  for (const v1::PlayedMove& move : replay.moves()) {
    played.emplace_back()
        .Add("seat", move.seat())
        .Add("move", move.move())
        .Add("late", move.late())
        .Add("seconds", static_cast<double>(move.charged_micros()) / 1e6);
  }
  return report.ToJson()
      .Add("version", replay.match().version())
      .Add("settings", SettingsOf(replay.match()))
      .Add("step", replay.step())
      .Add("played", played)
      .Add("events", EventTexts(replay))
      .Add("text", replay.view().text());
}

Table MatchRows(const v1::Match& match) {
  const MatchReport report = MatchReport::Of(match);
  std::string game = fmt::format("{}, version {}", match.game(), match.version());
  for (const auto& [key, value] : SettingsOf(match)) game += fmt::format(", {}={}", key, value);
  Table rows = {{"Match", match.id()}, {"Game", game}, {"End", report.EndText()}};
  for (int seat = 0; seat < std::min(match.seats_size(), match.result().returns_size()); ++seat) {
    const std::string& label = report.labels[seat];
    rows.push_back({fmt::format("Seat {}", seat),
                    fmt::format("{}{}return {}", label, label.empty() ? "" : ", ",
                                report.result.returns[seat])});
  }
  return rows;
}

std::string ToText(const v1::GetReplayResponse& replay) {
  Table rows = MatchRows(replay.match());
  rows.emplace_back();
  rows.push_back({"Step", fmt::format("{} of {}", replay.step(), replay.match().result().steps())});
  rows.push_back({"Digest", replay.digest()});
  for (const v1::PlayedMove& move : replay.moves()) {
    rows.push_back({"Move", fmt::format("seat {}: {}{}", move.seat(),
                                        move.move().empty() ? "declined" : move.move(),
                                        move.late() ? " (it was late)" : "")});
  }
  for (const std::string& event : EventTexts(replay)) rows.push_back({"Event", event});
  for (const v1::Metadata& note : replay.view().metadata()) {
    if (!note.has_seat()) continue;
    rows.push_back({"Note", fmt::format("seat {}: {}={}", note.seat(), note.key(), note.value())});
  }
  return Aligned(rows) + "\n" + replay.view().text();
}

class ReplayShow final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "ID",
               .help = "From \"match\" or \"replay list\".",
               .read = MatchIds([this](const std::string& id) { request_.set_match_id(id); }),
               .required = true});
    usage.Add(
        {.name = "--step",
         .value = "N",
         .help = "0 is the start. The last unless given.",
         .read = WholeNumber(0, kMaxNumber, [this](uint64_t step) { request_.set_step(step); })});
    usage.Add(ViewerFlag(who_));
    usage.examples = {"replay show ID", "replay show ID --step 3 --as 1"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    if (who_ == Viewer::kPublic) request_.set_public_(true);
    if (who_ >= 0) request_.set_seat(who_);
    const absl::StatusOr<v1::GetReplayResponse> replay = remote->Call(request_);
    if (!replay.ok()) return replay.status();
    context.output().Print(ToJson(*replay), ToText(*replay));
    return absl::OkStatus();
  }

 private:
  int who_ = Viewer::kReferee;
  v1::GetReplayRequest request_;
};

}  // namespace

std::unique_ptr<Command> ReplayShowCommand() { return std::make_unique<ReplayShow>(); }

}  // namespace odeon::cli
