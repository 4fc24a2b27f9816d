#include "services/harness/world_calls.h"

#include <optional>

#include "odeon/services/runner/limits.h"
#include "odeon/services/worlds/level_packing.h"
#include "odeon/services/worlds/packed_world.h"
#include "odeon/worlds/random.h"

namespace odeon::harness {
namespace {

using hosting::kMiB;
using hosting::PackedWorld;

// All frames of a stream, as one.
template <class Response>
absl::StatusOr<Response> Whole(Call& call) {
  Response response;
  while (const std::optional<std::string> bytes = call.Read()) {
    if (!response.MergeFromString(*bytes)) return absl::DataLossError("a frame cannot be read");
  }
  if (absl::Status status = call.Finish(); !status.ok()) return status;
  return response;
}

template <class Response>
absl::StatusOr<v1::StoredWorld> Made(Call& call) {
  const absl::StatusOr<Response> response = Whole<Response>(call);
  if (!response.ok()) return response.status();
  return response->reports().rbegin()->world();
}

}  // namespace

WorldParts Noise(int side, uint64_t seed) {
  WorldParts parts{.width = side, .height = side, .tiles = std::vector<Tile>(side * side, kFloor)};
  Layer& layer = parts.layers.emplace_back(Layer{"noise", std::vector<uint32_t>(side * side)});
  Random random(seed);
  for (uint32_t& cell : layer.cells) cell = static_cast<uint32_t>(random.Next());
  return parts;
}

std::string FileOf(const std::vector<WorldParts>& levels) {
  Levels made;
  std::string parts;
  for (const WorldParts& level : levels) {
    hosting::PackLevel(
        *made.emplace_back(std::make_shared<const World>(level)),
        [&](const std::string& part, int64_t) { parts += PackedWorld::InFile(made.size(), part); });
  }
  return PackedWorld::FileHeader(OutlineOf(made).digest) + parts;
}

absl::StatusOr<v1::StoredWorld> Upload(const Client& client, const Files& files) {
  const std::unique_ptr<Call> call = client.Open("/odeon.v1.Worlds/AddWorld");
  for (const auto& [path, bytes] : files) {
    for (size_t at = 0; at <= bytes.size(); at += kMiB) {
      v1::AddWorldRequest frame;
      if (at == 0) frame.set_path(path);
      frame.set_data(bytes.substr(at, kMiB));
      call->Write(frame.SerializeAsString());
    }
  }
  call->Write(Parse<v1::AddWorldRequest>("last: true").SerializeAsString());
  call->CloseWrites();
  return Made<v1::AddWorldResponse>(*call);
}

std::string Added(const Client& client, const WorldParts& level, const std::string& stem) {
  return Upload(client, {{stem + ".world", FileOf({level})}}).value().outline().digest();
}

absl::StatusOr<v1::StoredWorld> Generate(const Client& client, const std::string& request) {
  return Made<v1::GenerateWorldResponse>(*client.Begin<v1::GenerateWorldResponse>(request));
}

absl::StatusOr<std::vector<v1::WorldPiece>> Stream(const Client& client,
                                                   const std::string& request) {
  const auto whole =
      Whole<v1::StreamWorldResponse>(*client.Begin<v1::StreamWorldResponse>(request));
  if (!whole.ok()) return whole.status();
  return std::vector(whole->pieces().begin(), whole->pieces().end());
}

Levels Download(const Client& client, const std::string& world) {
  std::optional<PackedWorld> packed;
  std::string token;
  do {
    const auto page =
        client.Get<v1::DownloadWorldResponse>(Field("world", world) + Field("page_token", token));
    if (!packed) packed.emplace(page.world().outline().digest(), 512 * kMiB);
    for (const v1::WorldPart& part : page.parts()) packed->Add(part.level(), part.data());
    token = page.next_page_token();
  } while (!token.empty());
  return packed->Unpack();
}

std::vector<std::string> WorldNames(const Client& client) {
  std::vector<std::string> names;
  std::string token;
  do {
    const auto page =
        client.Get<v1::ListWorldsResponse>("page_size: 2 " + Field("page_token", token));
    for (const v1::StoredWorld& world : page.worlds()) names.push_back(world.name());
    token = page.next_page_token();
  } while (!token.empty());
  return names;
}

std::string MatchIn(const std::string& world) {
  return "game: 'skirmish' seats {} settings {key: 'turns' value: '3'} " + Field("world", world);
}

}  // namespace odeon::harness
