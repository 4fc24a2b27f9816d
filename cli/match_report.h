#pragma once

#include <odeon/client.h>

#include <string>
#include <vector>

#include "odeon/cli/json.h"

namespace odeon::v1 {
class Match;
}  // namespace odeon::v1

namespace odeon::cli {

// An ended match, as every command tells of it.
struct MatchReport {
  static MatchReport Of(const v1::Match& match);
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
};

}  // namespace odeon::cli
