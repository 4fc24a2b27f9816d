#pragma once

#include <stdexcept>

namespace odeon {

// A mistake in a game: in its declaration, or in what a rule did. It costs the one match.
class RuleError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// A return has left the range that the game declared.
class ReturnError : public RuleError {
 public:
  using RuleError::RuleError;
};

}  // namespace odeon
