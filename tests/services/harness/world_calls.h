#pragma once

// Worlds for tests, and the streams of the Worlds service.

#include <absl/status/statusor.h>

#include <string>
#include <utility>
#include <vector>

#include "odeon/v1/worlds.pb.h"
#include "odeon/worlds/outline.h"
#include "services/harness/client.h"

namespace odeon::harness {

using Files = std::vector<std::pair<std::string, std::string>>;

// A square of floor, with one layer of numbers that do not compress.
WorldParts Noise(int side, uint64_t seed = 0);
// As "world download" writes it.
std::string FileOf(const std::vector<WorldParts>& levels);

// In frames of a MiB.
absl::StatusOr<v1::StoredWorld> Upload(const Client& client, const Files& files);
// Gives its digest. Throws unless it is stored.
std::string Added(const Client& client, const WorldParts& level, const std::string& stem = "noise");
absl::StatusOr<v1::StoredWorld> Generate(const Client& client, const std::string& request);
absl::StatusOr<std::vector<v1::WorldPiece>> Stream(const Client& client,
                                                   const std::string& request);
// Throws unless it comes whole.
Levels Download(const Client& client, const std::string& world);
std::vector<std::string> WorldNames(const Client& client);

// A CreateMatchesRequest for short matches of one seat in that world.
std::string MatchIn(const std::string& world);

}  // namespace odeon::harness
