#pragma once

// Times and sizes, as people type them.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "odeon/cli/usage.h"

namespace odeon::cli {

// "1.5" is seconds. Else a number and one of us, ms, s, m, h and d.
std::optional<std::chrono::microseconds> ParseTime(std::string_view word);
// "4096" is bytes. Else a number and a unit: K, KiB, M, MiB and so on count by 1,024, and KB, MB
// and so on by 1,000.
std::optional<int64_t> ParseSize(std::string_view word);

// In the largest unit that gives a whole number.
std::string TimeText(std::chrono::microseconds time);
std::string SizeText(int64_t bytes);

// Each of these borrows the variable that it fills.
Reader Time(std::chrono::microseconds& time, std::chrono::microseconds min,
            std::chrono::microseconds max);
Reader Millis(int64_t& millis, std::chrono::microseconds min, std::chrono::microseconds max);
Reader Size(int64_t& bytes, int64_t min, int64_t max);

}  // namespace odeon::cli
