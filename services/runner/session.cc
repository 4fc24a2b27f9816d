#include "odeon/services/runner/session.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace odeon::hosting {

uint32_t Session::NewHandle() {
  const uint32_t most = std::numeric_limits<uint32_t>::max() / workers_ - 1;
  while (true) {
    handles_ = handles_ % most + 1;
    const uint32_t handle = handles_ * workers_ + worker_;
    if (!seats_.contains(handle)) return handle;
  }
}

void Session::Retire(PastSeat seat) {
  Drop(seat.handle);
  if (past_.size() == kMaxPastSeats) past_.pop_front();
  while (!past_.empty() && past_.front().ended_at + kPastSeatLife < seat.ended_at)
    past_.pop_front();
  past_.push_back(std::move(seat));
}

const Session::PastSeat* Session::FindPast(uint32_t handle) const {
  const auto found = std::ranges::find(past_, handle, &PastSeat::handle);
  return found == past_.end() ? nullptr : &*found;
}

bool Session::NeedsSchema(uint64_t key) {
  if (schemas_.size() == kMaxSchemas) schemas_.clear();
  return schemas_.insert(key).second;
}

}  // namespace odeon::hosting
