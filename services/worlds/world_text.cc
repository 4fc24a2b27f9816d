#include "odeon/services/worlds/world_text.h"

#include <boost/locale/utf.hpp>

namespace odeon::hosting {

std::string AsUtf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  std::string valid(text);
  for (auto at = valid.begin(); at != valid.end();) {
    const auto start = at;
    if (utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, valid.end()))) continue;
    *start = '?';
    at = start + 1;
  }
  return valid;
}

absl::Status StatusOf(const std::exception& error) {
  // gRPC takes no long error.
  constexpr size_t kMostBytes = 1000;
  const std::string message = AsUtf8(std::string_view(error.what()).substr(0, kMostBytes));
  return dynamic_cast<const WorldError*>(&error) != nullptr ? absl::FailedPreconditionError(message)
                                                            : absl::InternalError(message);
}

}  // namespace odeon::hosting
