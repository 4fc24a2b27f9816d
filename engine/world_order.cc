#include "odeon/engine/world_order.h"

#include <fmt/core.h>

#include "odeon/engine/rule_error.h"

namespace odeon {

uint64_t WorldOrder::Seed(const Stream& stream) const {
  const uint32_t count = 2 * static_cast<uint32_t>(number_);
  const uint64_t high = chance_.Draw(stream.key, count, UINT32_MAX);
  return high << 32U | chance_.Draw(stream.key, count + 1, UINT32_MAX);
}

std::shared_ptr<const World> WorldOrder::Level(int index) const {
  if (given_ == nullptr) throw RuleError("a level is asked for, and the match was given no world");
  if (index < 0 || index >= given_->outline.levels) {
    throw WorldError(fmt::format("the world has no level {}", int64_t{index} + 1));
  }
  if (!given_->load) throw WorldError("the world is not at hand");
  return given_->load(index, cancelled_);
}

}  // namespace odeon
