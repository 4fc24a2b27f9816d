#pragma once

#include <absl/status/status.h>
#include <odeon/client.h>

#include <optional>
#include <span>
#include <vector>

#include "odeon/sdk/cpp/session.h"

namespace odeon::sdk {

// Gathers ended matches, fetches their results in batches and hands them to `on_result`. It borrows
// both its arguments.
class ResultFeed {
 public:
  ResultFeed(const Connection& connection, const PlayOptions& options)
      : connection_(connection), options_(options) {}

  void Add(Departure match);

  // When the results that wait should be delivered. Nothing if none waits.
  std::optional<Instant> due() const { return due_; }
  absl::Status DeliverIfDue();
  // Cancelled once the run is stopped. After an error the results that waited are dropped.
  absl::Status Deliver();

 private:
  absl::Status DeliverBatch(std::span<Departure> matches) const;

  const Connection& connection_;
  const PlayOptions& options_;
  std::vector<Departure> waiting_;
  std::optional<Instant> due_;
};

}  // namespace odeon::sdk
