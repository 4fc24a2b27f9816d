#pragma once

// The syntax of PGN's export format. Any text is safe in a tag's value or in a comment.

#include <string>
#include <string_view>

namespace odeon::cli {

// One line, cut to the length that a reader must take. An empty value is written as "?".
std::string PgnTag(std::string_view name, std::string_view value);

// Moves and comments, in lines of fewer than 80 columns.
class Movetext {
 public:
  void Add(std::string_view token);
  void Comment(std::string_view text);

  // Without a line feed at its end.
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  size_t line_start_ = 0;
};

}  // namespace odeon::cli
