#include "odeon/engine/happenings.h"

#include <utility>

namespace odeon {

void Happenings::Add(Emitted emitted) {
  const auto index = static_cast<uint32_t>(events.size());
  if (emitted.audience.scope == Audience::Scope::kActor) {
    personal.emplace(emitted.audience.actor.row, index);
  } else {
    shared.push_back(index);
  }
  events.push_back(std::move(emitted));
}

void Happenings::ForgetEvents() {
  events.clear();
  shared.clear();
  personal.clear();
}

}  // namespace odeon
