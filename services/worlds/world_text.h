#pragma once

// A world's texts and errors, made fit for messages.

#include <absl/status/status.h>

#include <exception>
#include <string>
#include <string_view>

#include "odeon/worlds/world.h"

namespace odeon::hosting {

// With "?" for each byte that is not UTF-8.
std::string AsUtf8(std::string_view text);

// FailedPrecondition for a WorldError, and else Internal.
absl::Status StatusOf(const std::exception& error);

// Returns `work()`, or the status of what it threw.
template <class Work>
auto Attempt(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& error) {
    return StatusOf(error);
  }
}

inline void ThrowIf(const Cancelled& cancelled) {
  if (cancelled && cancelled()) throw WorldError("it was cancelled");
}

}  // namespace odeon::hosting
