#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

namespace odeon::cli {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
// The problem of a file that has a null byte.
inline constexpr std::string_view kNotPlainText =
    "this is not plain text; unpack the file, or save it as UTF-8";

// Reads a text line by line, in bounded memory.
class TextLines {
 public:
  static constexpr size_t kMaxLineBytes = size_t{1} << 20U;

  // It borrows both.
  explicit TextLines(std::istream& input, std::string_view not_text = kNotPlainText)
      : input_(input), not_text_(not_text) {}

  // With a line feed for whatever ended it, and no byte-order mark before it. It lasts until the
  // next call. Empty once no more can be read.
  std::string_view Next();

  // Of the line that was last given or could not be read, from 1.
  int64_t number() const { return number_; }
  // Why the text has ended early, if it has.
  std::string_view problem() const { return problem_; }

 private:
  bool Fill();

  std::istream& input_;
  std::string_view not_text_;
  std::string buffer_;
  size_t start_ = 0;
  bool after_return_ = false;
  int64_t number_ = 0;
  std::string_view problem_;
};

}  // namespace odeon::cli
