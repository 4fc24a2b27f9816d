#include "odeon/services/runner/rule_failure.h"

#include <boost/locale/encoding_utf.hpp>

namespace odeon::hosting {
namespace {

std::string Short(std::string_view what) {
  constexpr size_t kMaxBytes = 500;
  return boost::locale::conv::utf_to_utf<char>(std::string(what.substr(0, kMaxBytes)));
}

}  // namespace

std::string RuleFailure(std::string_view what) { return "the rules failed: " + Short(what); }

std::string WorldFailure(std::string_view what) {
  return "the world could not be loaded: " + Short(what);
}

std::string BotFailure(int seat, std::string_view what) {
  return "the bot in seat " + std::to_string(seat) + " failed: " + Short(what);
}

}  // namespace odeon::hosting
