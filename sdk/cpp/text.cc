#include "odeon/sdk/cpp/text.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cstdint>

#include "odeon/engine/utf8.h"

namespace odeon::sdk {

bool IsUtf8(std::string_view text) {
  while (!text.empty()) {
    const size_t size = FirstCharacter(text).bytes;
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

std::string OnOneLine(std::string text) {
  std::ranges::replace_if(text, [](char each) { return absl::ascii_iscntrl(each); }, ' ');
  return text;
}

}  // namespace odeon::sdk
