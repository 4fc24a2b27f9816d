#include "program.h"

#include <absl/strings/numbers.h>
#include <absl/synchronization/mutex.h>
#include <fmt/core.h>

#include <algorithm>

namespace odeon::bench {

std::string Words::Text(int index) const {
  if (index >= size()) throw WrongUsage();
  return words_[index];
}

int Words::Number(int index) const {
  int number = 0;
  if (!absl::SimpleAtoi(Text(index), &number) || number < 0) throw WrongUsage();
  return number;
}

int Main(int argc, char** argv, std::string_view usage, void (*run)(const Words&)) {
  // As in `odeon`, so that a baseline does not pay for what the program is spared.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  try {
    run(Words({argv + 1, argv + argc}));
    return 0;
  } catch (const WrongUsage&) {
    fmt::print(stderr, "usage: {} {}\n", argv[0], usage);
    return 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}

double Percentile(std::vector<double>& samples, int percent) {
  Require(!samples.empty(), "nothing was measured");
  const auto wanted = samples.begin() + std::ssize(samples) * percent / 100;
  std::ranges::nth_element(samples, wanted);
  return *wanted;
}

}  // namespace odeon::bench
