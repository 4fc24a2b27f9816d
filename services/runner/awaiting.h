#pragma once

#include <absl/status/status.h>

#include <future>
#include <utility>

#include "odeon/services/runner/peer.h"

namespace odeon::hosting {

// Calls `begin(Reply)`, and blocks until that is answered or dropped.
template <class Begin>
absl::Status Await(Begin begin) {
  std::promise<absl::Status> promise;
  std::future<absl::Status> answer = promise.get_future();
  begin(Reply([promise = std::move(promise)](absl::Status status) mutable {
    promise.set_value(std::move(status));
  }));
  return answer.get();
}

}  // namespace odeon::hosting
