#include "odeon/worlds/files/text.h"

#include <absl/strings/match.h>

#include <boost/locale/utf.hpp>

namespace odeon::world_files {
namespace {

// The bytes of the character that begins the text, or 0 if it is not UTF-8.
size_t CharacterSize(std::string_view text) {
  namespace utf = boost::locale::utf;
  const char* end = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(end, text.data() + text.size());
  return utf::is_valid_codepoint(code) ? end - text.data() : 0;
}

}  // namespace

bool IsUtf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const size_t size = static_cast<uint8_t>(text[at]) < 0x80 ? 1 : CharacterSize(text.substr(at));
    if (size == 0) return false;
    at += size;
  }
  return true;
}

std::string Printable(std::string_view text, size_t most) {
  std::string printable;
  while (!text.empty() && printable.size() < most) {
    const size_t size = CharacterSize(text);
    if (size == 0 || static_cast<uint8_t>(text[0]) < ' ' || text[0] == '\x7f') {
      printable += IsSpace(text[0]) ? ' ' : '?';
    } else {
      printable += text.substr(0, size);
    }
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  return text.empty() ? printable : printable + "...";
}

std::string Quoted(std::string_view text) { return '"' + Printable(text, 60) + '"'; }

std::string_view TrimEnd(std::string_view text) {
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  return TrimEnd(text);
}

bool IsAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view other) {
    return absl::EqualsIgnoreCase({word.data(), word.size()}, {other.data(), other.size()});
  });
}

}  // namespace odeon::world_files
