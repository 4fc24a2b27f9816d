#include "odeon/engine/nearest.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "odeon/engine/utf8.h"

namespace odeon {
namespace {

constexpr size_t kMaxEchoedBytes = 64;
constexpr size_t kMaxSuggested = 3;
constexpr size_t kMaxListed = 20;

// Insertions, deletions, changes and swaps of neighbours.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1);
  std::vector<size_t> above(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

// The bytes in the printable character, well formed in UTF-8, that `text` starts with. Else 0.
size_t PrintableSize(std::string_view text) {
  const auto [code, bytes] = FirstCharacter(text);
  const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  return is_control || code == '"' || code == '\\' ? 0 : bytes;
}

}  // namespace

std::string Quoted(std::string_view text) {
  std::string shown;
  size_t at = 0;
  while (at < std::min(text.size(), kMaxEchoedBytes)) {
    const size_t size = PrintableSize(text.substr(at));
    shown += size == 0 ? absl::CHexEscape({&text[at], 1}) : std::string(text.substr(at, size));
    at += std::max<size_t>(size, 1);
  }
  return fmt::format("\"{}{}\"", shown, at < text.size() ? "..." : "");
}

std::vector<std::string> Nearest(std::string_view name, std::span<const std::string> known) {
  const std::string typed = absl::AsciiStrToLower(std::string(name.substr(0, kMaxEchoedBytes)));
  std::vector<std::string> nearest;
  size_t least = typed.size() / 3 + 1;
  for (const std::string& candidate : known) {
    const std::string lower = absl::AsciiStrToLower(candidate);
    size_t distance = EditDistance(typed, lower);
    // People often give only the start of a name, or only one word of it.
    if (typed.size() >= 3) {
      const size_t to_start = EditDistance(typed, std::string_view(lower).substr(0, typed.size()));
      distance = std::min(distance, lower.find(typed) == std::string::npos ? to_start + 1 : 1);
    }
    // Or the name of its file.
    if (typed.starts_with(lower + ".")) distance = 1;
    if (distance > least || distance >= typed.size()) continue;
    if (distance < least) nearest.clear();
    least = distance;
    if (nearest.size() < kMaxSuggested) nearest.push_back(candidate);
  }
  return nearest;
}

std::string UnknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> known) {
  const std::string start = fmt::format("unknown {} {}", what, Quoted(name));
  if (known.empty()) return start + "; there are none";
  if (const std::vector<std::string> nearest = Nearest(name, known); !nearest.empty()) {
    return fmt::format("{}; did you mean \"{}\"?", start, fmt::join(nearest, "\" or \""));
  }
  return fmt::format("{}; choose from {}{}", start,
                     fmt::join(known.first(std::min(known.size(), kMaxListed)), ", "),
                     known.size() > kMaxListed ? ", ..." : "");
}

}  // namespace odeon
