#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "odeon/services/runner/instant.h"
#include "odeon/services/training/recording.h"
#include "odeon/services/training/rows.h"

namespace odeon::training {

// What some environments have yielded for one request.
struct Harvest {
  RowList rows;
  std::vector<std::string> sights;  // Each a serialised TrainResponse.
  std::vector<std::unique_ptr<Recording>> recordings;
  std::string failure;  // Of the first episode that failed.
  absl::Status refusal;
  int64_t steps = 0;
};

// A thread's turn at some environments.
struct Shift {
  bool over() const { return hosting::SteadyNow() >= end; }

  Harvest& harvest;
  hosting::Instant end;
  const Cancelled& cancelled;
  size_t items_end = 0;  // The job's items up to this one are this thread's too.
};

}  // namespace odeon::training
