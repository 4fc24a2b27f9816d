#include "odeon/cli/match_report.h"

#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include "odeon/cli/printable.h"
#include "odeon/sdk/cpp/match_messages.h"

namespace odeon::cli {

std::string CreatedText(const v1::Match& match) {
  return google::protobuf::util::TimeUtil::ToString(match.create_time());
}

MatchReport MatchReport::Of(const v1::Match& match) {
  MatchReport report{.result = sdk::ResultOf(match.result())};
  report.result.id = match.id();
  report.result.game = match.game();
  if (match.has_fork())
    report.fork = {match.fork().match_id(), static_cast<int>(match.fork().step())};
  report.imported = match.imported();
  report.world = match.world();
  for (const v1::Seat& seat : match.seats()) report.labels.push_back(NameOf(seat));
  return report;
}

std::string MatchReport::NameOf(const v1::Seat& seat) {
  return seat.player().empty() ? seat.label() : seat.player();
}

std::vector<std::string> MatchReport::Columns() {
  return {"ID", "GAME", "STEPS", "END", "RETURNS", "SEATS"};
}

Json MatchReport::ToJson() const {
  Json json;
  json.Add("id", result.id)
      .Add("game", result.game)
      .Add("steps", result.steps)
      .Add("end", odeon::NameOf(result.end))
      .Add("returns", result.returns)
      .Add("digest", result.digest)
      .Add("seats", labels);
  if (!result.reason.empty()) json.Add("reason", result.reason);
  if (!result.forfeited_seats.empty()) json.Add("forfeited_seats", result.forfeited_seats);
  if (!result.absent_seats.empty()) json.Add("absent_seats", result.absent_seats);
  if (fork) json.Add("fork", Json().Add("match_id", fork->match_id).Add("step", fork->step));
  if (!world.empty()) json.Add("world", world);
  if (imported) json.Add("imported", true);
  return json;
}

std::vector<std::string> MatchReport::ToRow() const {
  return {result.id,
          result.game,
          std::to_string(result.steps),
          std::string(odeon::NameOf(result.end)),
          fmt::format("{:2}", fmt::join(result.returns, " ")),
          SeatsText()};
}

std::string MatchReport::SeatsText() const {
  std::string text;
  for (const std::string& label : labels)
    text += (text.empty() ? "" : ", ") + (label.empty() ? "-" : label);
  return text;
}

std::string MatchReport::EndText() const {
  return fmt::format("{}{}{}", odeon::NameOf(result.end), result.reason.empty() ? "" : ": ",
                     PrintableLine(result.reason));
}

}  // namespace odeon::cli
