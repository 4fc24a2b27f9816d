#include "odeon/services/training/frames.h"

#include <algorithm>
#include <utility>

#include "odeon/services/runner/batch.h"

namespace odeon::training {
namespace {

constexpr size_t kFrameBytes = hosting::Outlet::kFrameBytes;

}  // namespace

std::string& Frames::RoomFor(size_t bytes) {
  if (frames_.empty() || frames_.back().size() + bytes > kFrameBytes) frames_.emplace_back();
  return frames_.back();
}

void Frames::Add(const v1::Part& part) {
  hosting::AppendListItem(part, RoomFor(part.ByteSizeLong()));
}

void Frames::Add(const Plan& plan, std::span<Harvest> harvests) {
  const size_t most = std::max<size_t>(
      (kFrameBytes - hosting::kKiB) / (plan.tensor_bytes() + sizeof(RowList::Head)), 1);
  v1::Part part;
  size_t held = 0;
  for (Harvest& harvest : harvests) {
    const RowList rows = std::move(harvest.rows);
    for (size_t first = 0; first < rows.size();) {
      const size_t count = std::min(rows.size() - first, most - held);
      rows.AppendTo(plan, first, count, *part.mutable_rows());
      first += count;
      held = (held + count) % most;
      if (held > 0) continue;
      Add(part);
      part.mutable_rows()->Clear();
    }
    for (const std::string& sight : std::exchange(harvest.sights, {})) {
      RoomFor(sight.size()) += sight;
    }
  }
  if (held > 0) Add(part);
}

std::vector<std::string> Frames::Finish(v1::Done done) && {
  v1::Part part;
  *part.mutable_done() = std::move(done);
  Add(part);
  return std::move(frames_);
}

std::vector<std::string> Frames::Refusing(const absl::Status& status) {
  v1::Done done;
  done.set_code(static_cast<uint32_t>(status.code()));
  done.set_message(std::string(status.message()));
  return Frames().Finish(std::move(done));
}

}  // namespace odeon::training
