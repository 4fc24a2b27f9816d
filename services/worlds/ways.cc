#include "odeon/services/worlds/ways.h"

#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/services/runner/limits.h"
#include "odeon/services/runner/paging.h"
#include "odeon/services/worlds/world_text.h"
#include "odeon/worlds/paths.h"

namespace odeon::hosting {
namespace {

constexpr size_t kPathPageBytes = kMiB;

absl::StatusOr<std::optional<Path>> Search(const World& level, const v1::FindPathRequest& request,
                                           const Cancelled& cancelled) {
  if (level.is_network()) {
    if (request.diagonal()) return absl::InvalidArgumentError("a network has no diagonals");
    return FindPath(level, request.start(), request.goal(), cancelled);
  }
  const absl::StatusOr<Place> from = ParsePlace(request.start());
  if (!from.ok()) return from.status();
  const absl::StatusOr<Place> to = ParsePlace(request.goal());
  if (!to.ok()) return to.status();
  return FindPath(level, *from, *to, request.diagonal(), cancelled);
}

}  // namespace

absl::StatusOr<Place> ParsePlace(const std::string& text) {
  const size_t comma = text.find(',');
  Place place;
  if (comma != std::string::npos && absl::SimpleAtoi(text.substr(0, comma), &place.x) &&
      absl::SimpleAtoi(text.substr(comma + 1), &place.y)) {
    return place;
  }
  return absl::InvalidArgumentError("a place on a grid is X,Y, as in 3,0, and not " + Quoted(text));
}

absl::StatusOr<int> LevelIndex(uint32_t number, int64_t levels) {
  if (std::cmp_less_equal(number, levels)) return static_cast<int>(std::max(number, 1U) - 1);
  return absl::OutOfRangeError(
      fmt::format("there is no level {}; the levels are 1 to {}", number, levels));
}

absl::Status WritePath(const World& level, const v1::FindPathRequest& request,
                       const Cancelled& cancelled, v1::FindPathResponse& response) {
  size_t next = 0;
  if (!request.page_token().empty() && !absl::SimpleAtoi(request.page_token(), &next)) {
    return BadPageToken();
  }
  const auto found = Attempt([&] { return Search(level, request, cancelled); });
  if (!found.ok() || !found->has_value()) return found.status();
  const Path& path = **found;
  const size_t places = level.is_network() ? path.nodes.size() : path.places.size();
  response.set_found(true);
  response.set_length(path.length);
  response.set_steps(places - 1);
  for (size_t bytes = 0; next < places && bytes < kPathPageBytes; ++next) {
    std::string& place = *response.add_places();
    place = level.is_network() ? AsUtf8(level.parts().nodes[path.nodes[next]].id)
                               : fmt::format("{},{}", path.places[next].x, path.places[next].y);
    bytes += place.size() + 2;
  }
  if (next < places) response.set_next_page_token(std::to_string(next));
  return absl::OkStatus();
}

}  // namespace odeon::hosting
