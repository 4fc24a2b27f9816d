#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace odeon::world_files {

bool IsUtf8(std::string_view text);
// Valid UTF-8 on one line, cut after about `most` bytes.
std::string Printable(std::string_view text, size_t most);
// Input as a message echoes it: printable, short and in quotes.
std::string Quoted(std::string_view text);

inline bool IsSpace(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }
std::string_view TrimEnd(std::string_view text);
std::string_view Trim(std::string_view text);
// Without regard to the case of ASCII letters.
bool IsAnyOf(std::string_view word, std::initializer_list<std::string_view> words);

// Nothing unless all of the text is one number that fits the type.
template <class Number>
std::optional<Number> NumberIn(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Steps through the lines of a text.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  // False once there are no more.
  bool Next() {
    if (rest_.empty()) return false;
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
    ++number_;
    return true;
  }

  std::string_view line() const { return line_; }
  // From 1.
  int number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view line_;
  int number_ = 0;
};

}  // namespace odeon::world_files
