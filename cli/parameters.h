#pragma once

#include <absl/status/status.h>

#include <string>
#include <string_view>
#include <vector>

#include "odeon/cli/usage.h"

namespace odeon::cli {

// One command's flags and arguments. It borrows all that it is given.
class Parameters {
 public:
  Parameters(std::string_view program, std::string_view command, std::string_view summary,
             const Usage& usage)
      : program_(program), command_(command), summary_(summary), usage_(usage) {}

  std::string Help() const;
  // Hands each word to its parameter's reader. Errors are InvalidArgument.
  absl::Status Read(std::vector<std::string> words) const;

 private:
  std::string Synopsis() const;
  absl::Status Unexpected(const std::string& word) const;
  absl::Status Take(const Parameter& parameter, const std::vector<std::string>& words) const;

  std::string_view program_;
  std::string_view command_;
  std::string_view summary_;
  const Usage& usage_;
};

}  // namespace odeon::cli
