#include "odeon/cli/step_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "odeon/cli/layout.h"
#include "odeon/cli/match_report.h"
#include "odeon/cli/sights.h"

namespace odeon::cli {
namespace {

double Seconds(uint64_t micros) { return static_cast<double>(micros) / 1e6; }

std::string ThinkingText(uint64_t micros) {
  const double seconds = Seconds(micros);
  return seconds < 1 ? fmt::format("{:.1f} ms", 1000 * seconds) : fmt::format("{:.2f} s", seconds);
}

Settings SettingsOf(const v1::Match& match) {
  return {match.settings().begin(), match.settings().end()};
}

Json& AddMatch(const v1::GetReplayResponse& replay, Json& json) {
  const v1::Match& match = replay.match();
  std::vector<std::string> players;
  for (const v1::Seat& seat : match.seats()) players.push_back(seat.player());
  if (match.has_tournament()) {
    const v1::TournamentSlot& slot = match.tournament();
    json.Add(
        "tournament",
        Json().Add("name", slot.name()).Add("round", slot.round()).Add("number", slot.number()));
  }
  return json.Add("created", CreatedText(match))
      .Add("version", match.version())
      .Add("settings", SettingsOf(match))
      .Add("players", players)
      .Add("seed", replay.proof().seed())
      .Add("salt", replay.proof().salt())
      .Add("commitment", replay.proof().commitment());
}

template <class Notes>
std::vector<Json> SeatsNotes(const Notes& notes) {
  std::vector<Json> list;
  for (const v1::Metadata& note : notes) {
    if (note.has_seat())
      list.emplace_back()
          .Add("seat", note.seat())
          .Add("key", note.key())
          .Add("value", note.value());
  }
  return list;
}

Json& AddStep(const v1::ReplayStep& step, Json& json) {
  std::vector<Json> played;
  for (const v1::PlayedMove& move : step.moves()) {
    played.emplace_back()
        .Add("seat", move.seat())
        .Add("move", move.move())
        .Add("late", move.late())
        .Add("seconds", Seconds(move.charged_micros()));
    if (move.opening()) played.back().Add("opening", true);
  }
  std::vector<std::string> events;
  for (const v1::Event& event : step.events()) events.push_back(EventText(event));
  json.Add("step", step.step())
      .Add("played", played)
      .Add("notes", SeatsNotes(step.notes()))
      .Add("events", events)
      .Add("metadata", SeatsNotes(step.view().metadata()))
      .Add("text", step.view().text());
  return step.has_prompt() ? json.Add("moves", step.prompt().moves()) : json;
}

std::string SeatText(const v1::Match& match, uint32_t seat) {
  const std::string name = MatchReport::NameOf(match.seats(static_cast<int>(seat)));
  return name.empty() ? fmt::format("seat {}", seat) : fmt::format("seat {} ({})", seat, name);
}

std::string MoveText(const v1::Match& match, const v1::PlayedMove& move) {
  return fmt::format("{}: {}, {}", SeatText(match, move.seat()),
                     move.move().empty() ? "declined" : move.move(),
                     move.opening() ? "from the opening"
                     : move.late()  ? "played for it since it was late"
                                    : "in " + ThinkingText(move.charged_micros()));
}

std::string NoteText(const v1::Metadata& note) {
  return fmt::format("seat {}: {}={}", note.seat(), note.key(), note.value());
}

}  // namespace

std::string SettingsText(const v1::Match& match) {
  std::string text;
  for (const auto& [key, value] : SettingsOf(match))
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", key, value);
  return text;
}

Json MatchJson(const v1::GetReplayResponse& replay) {
  Json json = MatchReport::Of(replay.match()).ToJson();
  return AddMatch(replay, json);
}

Json MatchAtStepJson(const v1::GetReplayResponse& replay, const v1::ReplayStep& step) {
  MatchReport report = MatchReport::Of(replay.match());
  report.result.digest = step.digest();
  Json json = report.ToJson();
  return AddStep(step, AddMatch(replay, json));
}

Json StepJson(const v1::Match& match, const v1::ReplayStep& step) {
  Json json;
  return AddStep(step, json.Add("id", match.id())).Add("digest", step.digest());
}

std::string MatchText(const v1::GetReplayResponse& replay) {
  const v1::Match& match = replay.match();
  const MatchReport report = MatchReport::Of(match);
  Table rows = {{"Match", match.id() + (match.imported() ? ", imported" : "")},
                {"Game", fmt::format("{}, version {}{}{}", match.game(), match.version(),
                                     match.settings().empty() ? "" : ", ", SettingsText(match))}};
  if (!report.world.empty()) rows.push_back({"World", report.world});
  if (report.fork)
    rows.push_back(
        {"Fork", fmt::format("of {} at step {}", report.fork->match_id, report.fork->step)});
  if (match.has_tournament()) {
    rows.push_back({"Tournament", fmt::format("{}, round {}", match.tournament().name(),
                                              match.tournament().round())});
  }
  rows.push_back({"End", report.EndText()});
  for (int seat = 0; seat < std::min(match.seats_size(), match.result().returns_size()); ++seat) {
    const std::string& label = report.labels[seat];
    rows.push_back({fmt::format("Seat {}", seat),
                    fmt::format("{}{}return {}", label, label.empty() ? "" : ", ",
                                report.result.returns[seat])});
  }
  return Aligned(rows) + "\n";
}

std::string StepText(const v1::Match& match, const v1::ReplayStep& step) {
  Table rows = {{"Step", fmt::format("{} of {}", step.step(), match.result().steps())},
                {"Digest", step.digest()}};
  for (const v1::PlayedMove& move : step.moves()) rows.push_back({"Move", MoveText(match, move)});
  std::set<std::string> written;
  for (const v1::Metadata& note : step.notes())
    rows.push_back({"Wrote", *written.insert(NoteText(note)).first});
  for (const v1::Event& event : step.events()) rows.push_back({"Event", EventText(event)});
  for (const v1::Metadata& note : step.view().metadata()) {
    if (note.has_seat() && !written.contains(NoteText(note)))
      rows.push_back({"Note", NoteText(note)});
  }
  std::string text = Aligned(rows) + "\n" + step.view().text();
  constexpr int kMostListed = 100;
  const auto& moves = step.prompt().moves();
  if (!moves.empty() && moves.size() <= kMostListed) {
    text += "\n" + Wrapped("It may play:", std::vector<std::string>(moves.begin(), moves.end()));
  }
  return text;
}

}  // namespace odeon::cli
