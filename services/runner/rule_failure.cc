#include "odeon/services/runner/rule_failure.h"

#include <boost/locale/encoding_utf.hpp>

namespace odeon::hosting {

std::string RuleFailure(std::string_view what) {
  constexpr size_t kMaxBytes = 500;
  return "the rules failed: " +
         boost::locale::conv::utf_to_utf<char>(std::string(what.substr(0, kMaxBytes)));
}

}  // namespace odeon::hosting
