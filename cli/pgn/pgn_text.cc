#include "odeon/cli/pgn/pgn_text.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <vector>

#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

constexpr size_t kMaxColumns = 79;
constexpr size_t kMaxTagLineBytes = 255;  // With its line feed.
// This much of a comment, with both braces, fits on a line.
constexpr size_t kMaxCommentWordBytes = 70;

}  // namespace

std::string PgnTag(std::string_view name, std::string_view value) {
  const std::string shown = value.empty() ? "?" : PrintableLine(value);
  for (size_t bytes = kMaxTagLineBytes;; --bytes) {
    std::string line =
        fmt::format("[{} \"{}\"]\n", name,
                    absl::StrReplaceAll(Shortened(shown, bytes), {{"\\", "\\\\"}, {"\"", "\\\""}}));
    if (line.size() <= kMaxTagLineBytes) return line;
  }
}

void Movetext::Add(std::string_view token) {
  if (text_.size() - line_start_ + 1 + token.size() > kMaxColumns) {
    text_ += '\n';
    line_start_ = text_.size();
    // Readers skip a line that begins so, and would miss the end of the comment.
    if (token.starts_with('%')) text_ += ' ';
  } else if (!text_.empty()) {
    text_ += ' ';
  }
  text_ += token;
}

void Movetext::Comment(std::string_view text) {
  // A comment has no escapes, and readers find commands and tags between square brackets.
  const std::string plain =
      absl::StrReplaceAll(PrintableLine(text), {{"{", "("}, {"}", ")"}, {"[", "("}, {"]", ")"}});
  const std::vector<std::string> words = absl::StrSplit(plain, ' ', absl::SkipEmpty());
  if (!words.empty() && plain.size() <= kMaxCommentWordBytes) {
    Add(fmt::format("{{{}}}", fmt::join(words, " ")));
    return;
  }
  for (size_t i = 0; i < words.size(); ++i) {
    Add((i == 0 ? "{" : "") + Shortened(words[i], kMaxCommentWordBytes) +
        (i + 1 == words.size() ? "}" : ""));
  }
}

}  // namespace odeon::cli
