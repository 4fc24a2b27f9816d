#include "odeon/cli/real_number.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace odeon::cli {

Reader RealNumber(double& number, std::string what, std::function<bool(double)> allows) {
  return [&number, what = std::move(what), allows = std::move(allows)](const std::string& word) {
    std::string text = word;
    // In "1,000" it may part thousands.
    const bool ambiguous =
        text.size() > 4 && text[text.size() - 4] == ',' && !text.starts_with("0,");
    if (!ambiguous) std::ranges::replace(text, ',', '.');
    double value = 0;
    if (!absl::SimpleAtod(text, &value) || !std::isfinite(value) || !allows(value)) {
      return MustBe(what, word);
    }
    number = value;
    return absl::OkStatus();
  };
}

}  // namespace odeon::cli
