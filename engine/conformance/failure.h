#pragma once

// How a check says what it found.

#include <fmt/core.h>

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include "odeon/engine/view.h"

namespace odeon::conformance {

class Failure : public std::runtime_error {
 public:
  Failure(const char* check, const std::string& what) : runtime_error(what), check_(check) {}

  const char* check() const { return check_; }

 private:
  const char* check_;
};

template <class... Arguments>
[[noreturn]] void Fail(const char* check, fmt::format_string<Arguments...> format,
                       Arguments&&... arguments) {
  throw Failure(check, fmt::format(format, std::forward<Arguments>(arguments)...));
}

[[noreturn]] void FailAtDeadEnd(const Schema& schema, int seat, int action,
                                std::span<const int32_t> chosen);

// "seat 1", "the public" or "the referee".
std::string ViewerName(int who);
// "scene.turn", or "player.hand[2] of first".
std::string CellName(const Schema& schema, uint32_t address);
// The first value in which they differ, as in "scene.turn is X, and then O". Metadata is not
// compared.
std::optional<std::string> Difference(const View& first, const View& then);

}  // namespace odeon::conformance
