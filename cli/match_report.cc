#include "odeon/cli/match_report.h"

#include <fmt/format.h>

#include "odeon/cli/printable.h"
#include "odeon/v1/match.pb.h"

namespace odeon::cli {
namespace {

MatchEnd EndOf(v1::End end) {
  switch (end) {
    case v1::END_FINISHED:
      return MatchEnd::kFinished;
    case v1::END_TRUNCATED:
      return MatchEnd::kTruncated;
    case v1::END_FORFEIT:
      return MatchEnd::kForfeit;
    default:
      return MatchEnd::kAborted;
  }
}

}  // namespace

MatchReport MatchReport::Of(const v1::Match& match) {
  const v1::Result& result = match.result();
  MatchReport report{.result = {.id = match.id(),
                                .game = match.game(),
                                .steps = static_cast<int>(result.steps()),
                                .end = EndOf(result.end()),
                                .reason = result.reason(),
                                .returns = {result.returns().begin(), result.returns().end()},
                                .digest = result.digest()}};
  for (const v1::Seat& seat : match.seats()) report.labels.push_back(seat.label());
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
  return json;
}

std::vector<std::string> MatchReport::ToRow() const {
  return {result.id,
          result.game,
          std::to_string(result.steps),
          std::string(NameOf(result.end)),
          fmt::format("{:2}", fmt::join(result.returns, " ")),
          fmt::format("{}", fmt::join(labels, ", "))};
}

std::string MatchReport::EndText() const {
  return fmt::format("{}{}{}", NameOf(result.end), result.reason.empty() ? "" : ": ",
                     PrintableLine(result.reason));
}

}  // namespace odeon::cli
