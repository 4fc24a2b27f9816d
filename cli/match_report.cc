#include "odeon/cli/match_report.h"

#include <fmt/format.h>

#include "odeon/cli/printable.h"
#include "odeon/sdk/cpp/match_messages.h"

namespace odeon::cli {

MatchReport MatchReport::Of(const v1::Match& match) {
  MatchReport report{.result = sdk::ResultOf(match.result())};
  report.result.id = match.id();
  report.result.game = match.game();
  for (const v1::Seat& seat : match.seats()) {
    report.labels.push_back(seat.label().empty() ? seat.player() : seat.label());
  }
  return report;
}

std::vector<std::string> MatchReport::Columns() {
  return {"ID", "GAME", "STEPS", "END", "RETURNS", "SEATS"};
}

Json MatchReport::ToJson() const {
  Json json;
  json.Add("id", result.id)
      .Add("game", result.game)
      .Add("steps", result.steps)
      .Add("end", NameOf(result.end))
      .Add("returns", result.returns)
      .Add("digest", result.digest)
      .Add("seats", labels);
  if (!result.reason.empty()) json.Add("reason", result.reason);
  if (!result.forfeited_seats.empty()) json.Add("forfeited", result.forfeited_seats);
  return json;
}

std::vector<std::string> MatchReport::ToRow() const {
  return {result.id,
          result.game,
          std::to_string(result.steps),
          std::string(NameOf(result.end)),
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
  return fmt::format("{}{}{}", NameOf(result.end), result.reason.empty() ? "" : ": ",
                     PrintableLine(result.reason));
}

}  // namespace odeon::cli
