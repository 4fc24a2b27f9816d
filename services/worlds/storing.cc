#include "odeon/services/worlds/storing.h"

#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <utility>
#include <vector>

#include "odeon/services/worlds/level_packing.h"
#include "odeon/services/worlds/packed_world.h"
#include "odeon/services/worlds/world_text.h"
#include "odeon/worlds/encoding.h"

namespace odeon::hosting {
namespace {

// Live matches wait while a commit lasts.
constexpr int64_t kCommitBytes = 256 * kKiB;
constexpr size_t kRowsInCommit = 256;
constexpr size_t kMostMeasuresBytes = 512 * kKiB;

std::optional<std::string> RowIfAny(WorldStore& store, int64_t id, int level, int part) {
  absl::StatusOr<std::optional<std::string>> row = store.Row(id, level, part);
  if (!row.ok()) throw WorldError(std::string(row.status().message()));
  return *std::move(row);
}

[[noreturn]] void ThrowDamaged(int level) {
  throw WorldError(fmt::format("level {} is no longer in the store, or is damaged", level + 1));
}

std::string RowOf(WorldStore& store, int64_t id, int level, int part) {
  std::optional<std::string> row = RowIfAny(store, id, level, part);
  if (!row) ThrowDamaged(level);
  return *std::move(row);
}

}  // namespace

void WriteLevels(const Levels& levels, int64_t limit_bytes, const Cancelled& cancelled,
                 const OnProgress& on_progress,
                 const std::function<void(std::span<const WorldRow>)>& append) {
  std::vector<std::string> measures;
  int64_t total = 0;
  for (const std::shared_ptr<const World>& level : levels) {
    ThrowIf(cancelled);
    const v1::Level measured = Measure(*level, static_cast<int>(measures.size()) + 1);
    total += static_cast<int64_t>(measured.encoded_bytes());
    if (total > limit_bytes) throw WorldTooLarge(limit_bytes);
    if (measures.emplace_back(measured.SerializeAsString()).size() > kMostMeasuresBytes) {
      throw WorldError("a level's title and the names of its layers are over the limit of 512 KiB");
    }
  }
  std::vector<WorldRow> rows;
  int64_t waiting_bytes = 0;
  int64_t done = 0;
  const auto add = [&](WorldRow row) {
    ThrowIf(cancelled);
    waiting_bytes += std::ssize(rows.emplace_back(std::move(row)).bytes);
    if (waiting_bytes < kCommitBytes && rows.size() < kRowsInCommit) return;
    append(std::exchange(rows, {}));
    waiting_bytes = 0;
  };
  for (int level = 0; level < std::ssize(levels); ++level) {
    int part = 0;
    add({level, part, std::move(measures[level])});
    PackLevel(*levels[level], [&](std::string packed, int64_t bytes) {
      add({level, ++part, std::move(packed)});
      if (on_progress) on_progress(done += bytes, total);
    });
  }
  if (!rows.empty()) append(rows);
}

v1::Level ReadMeasures(WorldStore& store, int64_t id, int level) {
  v1::Level measures;
  if (!measures.ParseFromString(RowOf(store, id, level, 0))) ThrowDamaged(level);
  return measures;
}

std::shared_ptr<const World> ReadLevel(WorldStore& store, int64_t id, int level,
                                       const WorldCache::Loading& loading) {
  const v1::Level measures = ReadMeasures(store, id, level);
  if (measures.encoded_bytes() > measures.memory_bytes()) ThrowDamaged(level);
  loading.reserve(static_cast<int64_t>(measures.memory_bytes()));
  const auto total = static_cast<int64_t>(measures.encoded_bytes());
  std::string encoding;
  encoding.reserve(total);
  for (int part = 1; std::ssize(encoding) < total; ++part) {
    ThrowIf(loading.cancelled);
    loading.report(std::ssize(encoding), total);
    UnpackOnto(RowOf(store, id, level, part), encoding);
  }
  ThrowIf(loading.cancelled);
  loading.report(total, total);
  auto world = std::make_shared<const World>(DecodeWorld(encoding));
  if (DigestText(world->digest()) != measures.digest()) {
    throw WorldError(fmt::format("the store's level {} does not give its digest", level + 1));
  }
  return world;
}

std::string PartPosition::text() const { return fmt::format("{}.{}", level, part); }

std::optional<PartPosition> PartPosition::Parse(std::string_view text) {
  const size_t dot = text.find('.');
  PartPosition position;
  if (dot == std::string_view::npos ||
      !absl::SimpleAtoi(std::string(text.substr(0, dot)), &position.level) ||
      !absl::SimpleAtoi(std::string(text.substr(dot + 1)), &position.part) || position.level < 0 ||
      position.part < 1) {
    return std::nullopt;
  }
  return position;
}

std::optional<PartPosition> ReadParts(WorldStore& store, int64_t id, int levels, PartPosition from,
                                      const std::function<bool(v1::WorldPart)>& visit) {
  for (PartPosition at = from; at.level < levels;) {
    std::optional<std::string> row = RowIfAny(store, id, at.level, at.part);
    if (!row) {
      if (at.part == 1) ThrowDamaged(at.level);
      at = {.level = at.level + 1};
      continue;
    }
    v1::WorldPart part;
    part.set_level(at.level + 1);
    part.set_data(*std::move(row));
    ++at.part;
    if (!visit(std::move(part))) return at;
  }
  return std::nullopt;
}

}  // namespace odeon::hosting
