#include "odeon/cli/text_lines.h"

#include <utility>

namespace odeon::cli {

std::string_view TextLines::Next() {
  ++number_;
  size_t end = buffer_.find('\n', start_);
  while (end == std::string::npos && buffer_.size() - start_ <= kMaxLineBytes) {
    if (!Fill()) {
      if (!problem_.empty() || buffer_.empty()) return {};
      buffer_ += '\n';
    }
    end = buffer_.find('\n', start_);
  }
  if (end == std::string::npos || end - start_ > kMaxLineBytes) {
    problem_ = "the line is over 1 MiB";
    return {};
  }
  std::string_view line(buffer_.data() + start_, end + 1 - start_);
  start_ = end + 1;
  // Files that were joined have one each.
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  return line;
}

bool TextLines::Fill() {
  constexpr size_t kChunkBytes = 65'536;
  buffer_.erase(0, std::exchange(start_, 0));
  if (!input_ || !problem_.empty()) return false;
  const size_t kept = buffer_.size();
  buffer_.resize(kept + kChunkBytes);
  buffer_.resize(kept + input_.read(buffer_.data() + kept, kChunkBytes).gcount());
  if (input_.bad()) problem_ = "the file cannot be read from here on";
  if (const size_t zero = buffer_.find('\0', kept); zero != std::string::npos) {
    problem_ = not_text_;
    buffer_.resize(zero);
  }
  if (!after_return_ && buffer_.find('\r', kept) == std::string::npos) return true;
  size_t size = kept;
  for (const char byte : std::string_view(buffer_).substr(kept)) {
    if (byte != '\n' || !after_return_) buffer_[size++] = byte == '\r' ? '\n' : byte;
    after_return_ = byte == '\r';
  }
  buffer_.resize(size);
  return true;
}

}  // namespace odeon::cli
