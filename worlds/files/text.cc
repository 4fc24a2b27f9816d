#include "odeon/worlds/files/text.h"

#include <absl/strings/match.h>

namespace odeon::world_files {
namespace {

// The bytes of the character that begins the text, or 0 if it is not UTF-8.
size_t CharacterSize(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  const size_t size = lead < 0xe0 ? 2 : (lead < 0xf0 ? 3 : 4);
  if (lead < 0xc2 || lead > 0xf4 || text.size() < size) return 0;
  uint32_t code = lead & (0x7fU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6U | (byte & 0x3f);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  return overlong || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : size;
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
