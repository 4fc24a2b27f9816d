#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string>
#include <string_view>

#include "odeon/worlds/files/reading.h"

namespace odeon::world_files {

// Gathers a network within the limits, and finds its nodes by their ids.
class NetworkBuilder {
 public:
  explicit NetworkBuilder(Reading& reading) : reading_(reading) {}

  std::optional<int32_t> Find(std::string_view id) const;
  // Gives the new node's index, or nothing if there are too many.
  std::optional<int32_t> AddNode(std::string_view id, Properties properties = {});
  void AddEdge(Edge edge);

  WorldParts& parts() { return parts_; }

 private:
  Reading& reading_;
  WorldParts parts_{.shape = World::Shape::kNetwork};
  absl::flat_hash_map<std::string, int32_t> indexes_;
};

inline constexpr std::string_view kTooManyNodes = "the world is over the limit of 1,000,000 nodes";

}  // namespace odeon::world_files
