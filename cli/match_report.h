#pragma once

#include <odeon/client.h>

#include <optional>
#include <string>
#include <vector>

#include "odeon/cli/json.h"

namespace odeon::v1 {
class Match;
class Seat;
}  // namespace odeon::v1

namespace odeon::cli {

// As in "2026-12-24T18:00:00.250Z".
std::string CreatedText(const v1::Match& match);

// An ended match, as every command tells of it.
struct MatchReport {
  static MatchReport Of(const v1::Match& match);
  // Its player, or else its label.
  static std::string NameOf(const v1::Seat& seat);
  // The heading of a table of rows.
  static std::vector<std::string> Columns();

  Json ToJson() const;
  std::vector<std::string> ToRow() const;
  // The labels, with "-" for a seat that has none.
  std::string SeatsText() const;
  // "finished", or with a reason, "aborted: ...".
  std::string EndText() const;

  MatchResult result;
  std::vector<std::string> labels;  // In seat order.
  std::optional<ForkPoint> fork;
  bool imported = false;
  std::string world;  // The digest of the one that it was given.
};

}  // namespace odeon::cli
