#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "odeon/cli/json.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {

// What each entrant has scored against each other, in the order of the standings.
class CrossTable {
 public:
  static absl::StatusOr<CrossTable> Fetch(const Remote& remote, const v1::Tournament& tournament);

  // For each opponent's name: games and score.
  Json Against(int place) const;
  std::string Text() const;
  std::string Csv() const;

 private:
  struct Meeting {
    uint32_t games = 0;
    double score = 0;
  };

  std::vector<std::string> names_;
  std::vector<std::map<size_t, Meeting>> rows_;
};

}  // namespace odeon::cli
