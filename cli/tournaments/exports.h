#pragma once

#include <absl/status/status.h>

#include <functional>

#include "odeon/cli/destination.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {

// Writes a tournament to a file, a page of games at a time. It borrows its arguments.
class TournamentExport {
 public:
  TournamentExport(const Remote& remote, const v1::Tournament& tournament, Destination& file,
                   Output& output)
      : remote_(remote), tournament_(tournament), file_(file), output_(output) {}

  absl::Status StandingsAsCsv();
  absl::Status CrossTableAsCsv();
  absl::Status GamesAsCsv();
  // All three, in one object.
  absl::Status AsJson();
  // The games that were played. It tells how many others there are.
  absl::Status AsPgn();

 private:
  absl::Status ForEachGame(const std::function<absl::Status(const v1::TournamentGame&)>& visit);

  const Remote& remote_;
  const v1::Tournament& tournament_;
  Destination& file_;
  Output& output_;
};

}  // namespace odeon::cli
