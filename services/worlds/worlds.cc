#include "odeon/services/worlds/worlds.h"

#include <absl/strings/numbers.h>

#include <utility>

#include "odeon/services/runner/paging.h"
#include "odeon/services/worlds/ways.h"
#include "odeon/services/worlds/world_text.h"
#include "odeon/worlds/render/png.h"

namespace odeon::hosting {
namespace {

using Progress = v1::WorldProgress;

// A page ends with the item that passes this.
constexpr size_t kPageBytes = kMiB;

OnProgress Telling(const Asker& asker, Progress::Stage stage) {
  return [&asker, stage, told = int64_t{-1}](int64_t done, int64_t total) mutable {
    const int64_t percent = total == 0 ? 0 : 100 * done / total;
    if (!asker.report || std::exchange(told, percent) == percent) return;
    Progress progress;
    progress.set_stage(stage);
    progress.set_done(done);
    progress.set_total(total);
    asker.report(progress);
  };
}

}  // namespace

void WriteGenerators(const Catalogue& catalogue, v1::ListGeneratorsResponse& response) {
  for (const auto& [name, definition] : catalogue.generators()) {
    v1::WorldGenerator& message = *response.add_generators();
    message.set_name(name);
    message.set_summary(definition.summary);
    const Generator generator = BuildGenerator(definition).value_or(Generator());
    for (const SettingSchema& setting : generator.settings) {
      v1::Setting& each = *message.add_settings();
      each.set_name(setting.name);
      each.set_help(setting.help);
      each.set_allowed(setting.allowed);
      each.set_default_value(setting.fallback);
      each.set_value(setting.value);
    }
  }
}

absl::Status WritePicture(const World& level, const v1::RenderWorldRequest& request,
                          v1::RenderWorldResponse& response) {
  const uint32_t pixels = request.pixels() == 0 ? 1024 : request.pixels();
  if (pixels < 16 || pixels > 4096) {
    return absl::InvalidArgumentError("pixels must be from 16 to 4096");
  }
  response.set_png(RenderPng(level, static_cast<int>(pixels)));
  return absl::OkStatus();
}

absl::StatusOr<v1::StoredWorld> Worlds::Keep(const Asker& asker, const std::string& stem,
                                             const std::function<Levels()>& make) {
  Telling(asker, Progress::STAGE_MAKING)(0, 0);
  return Attempt([&] {
    return library_.Add(make(), {.stem = stem,
                                 .creator = asker.caller.player,
                                 .cancelled = asker.cancelled,
                                 .on_progress = Telling(asker, Progress::STAGE_STORING)});
  });
}

absl::StatusOr<v1::StoredWorld> Worlds::Add(const Asker& asker, const Upload& upload) {
  return Keep(asker, upload.stem(), [&] { return upload.Read(asker.cancelled); });
}

absl::StatusOr<v1::StoredWorld> Worlds::Generate(const Asker& asker,
                                                 const v1::GenerateWorldRequest& request) {
  const auto definition = catalogue_.FindGenerator(request.generator());
  if (!definition.ok()) return definition.status();
  const absl::StatusOr<Generator> generator =
      BuildGenerator(**definition, {request.settings().begin(), request.settings().end()});
  if (!generator.ok()) return generator.status();
  return Keep(asker, request.stem().empty() ? request.generator() : request.stem(), [&] {
    Random random(request.seed());
    return Levels{std::make_shared<const World>(generator->make(random, asker.cancelled))};
  });
}

absl::StatusOr<Worlds::Loaded> Worlds::Load(const Asker& asker, const std::string& word,
                                            uint32_t number) {
  const absl::StatusOr<KeptWorld> world = library_.Find(word);
  if (!world.ok()) return world.status();
  const absl::StatusOr<int> level = LevelIndex(number, world->about.outline().levels());
  if (!level.ok()) return level.status();
  return Attempt([&]() -> absl::StatusOr<Loaded> {
    return Loaded{
        library_.Load(*world, *level, asker.cancelled, Telling(asker, Progress::STAGE_LOADING)),
        library_.MeasuresOf(*world, *level)};
  });
}

absl::StatusOr<ChunkCursor> Worlds::Stream(const Asker& asker,
                                           const v1::StreamWorldRequest& request) {
  absl::StatusOr<Loaded> loaded = Load(asker, request.world(), request.level());
  if (!loaded.ok()) return loaded.status();
  absl::StatusOr<ChunkPlan> plan = ChunkPlan::Of(*loaded->level, request);
  if (!plan.ok()) return plan.status();
  return ChunkCursor(std::move(loaded->level), std::move(loaded->measures), *std::move(plan));
}

absl::Status Worlds::List(const Asker& /*asker*/, const v1::ListWorldsRequest& request,
                          v1::ListWorldsResponse& response) {
  const absl::StatusOr<int> size = PageSize(request.page_size());
  if (!size.ok()) return size.status();
  for (v1::StoredWorld& world : library_.After(request.page_token(), *size + 1)) {
    if (response.worlds_size() < *size) {
      *response.add_worlds() = std::move(world);
    } else {
      response.set_next_page_token(response.worlds().rbegin()->name());
    }
  }
  return absl::OkStatus();
}

absl::Status Worlds::Get(const Asker& /*asker*/, const v1::GetWorldRequest& request,
                         v1::GetWorldResponse& response) {
  const absl::StatusOr<int> size = PageSize(request.page_size());
  if (!size.ok()) return size.status();
  const absl::StatusOr<KeptWorld> world = library_.Find(request.world());
  if (!world.ok()) return world.status();
  const auto levels = static_cast<int>(world->about.outline().levels());
  const absl::StatusOr<int> first = LevelIndex(request.level(), levels);
  if (!first.ok()) return first.status();
  const int end = request.level() == 0 ? levels : *first + 1;
  int next = *first;
  const std::string& token = request.page_token();
  if (!token.empty() && (!absl::SimpleAtoi(token, &next) || next < *first)) return BadPageToken();
  *response.mutable_world() = world->about;
  for (size_t bytes = 0; next < end && response.levels_size() < *size && bytes < kPageBytes;) {
    bytes += (*response.add_levels() = library_.MeasuresOf(*world, next++)).ByteSizeLong();
  }
  if (next < end) response.set_next_page_token(std::to_string(next));
  return absl::OkStatus();
}

absl::Status Worlds::Download(const Asker& /*asker*/, const v1::DownloadWorldRequest& request,
                              v1::DownloadWorldResponse& response) {
  const absl::StatusOr<KeptWorld> world = library_.Find(request.world());
  if (!world.ok()) return world.status();
  const std::optional<PartPosition> from =
      request.page_token().empty() ? PartPosition() : PartPosition::Parse(request.page_token());
  if (!from) return BadPageToken();
  *response.mutable_world() = world->about;
  size_t bytes = 0;
  const std::optional<PartPosition> next = library_.PartsOf(*world, *from, [&](v1::WorldPart part) {
    bytes += (*response.add_parts() = std::move(part)).ByteSizeLong();
    return bytes < kPageBytes;
  });
  if (next) response.set_next_page_token(next->text());
  return absl::OkStatus();
}

absl::Status Worlds::FindPath(const Asker& asker, const v1::FindPathRequest& request,
                              v1::FindPathResponse& response) {
  const absl::StatusOr<Loaded> loaded = Load(asker, request.world(), request.level());
  return loaded.ok() ? WritePath(*loaded->level, request, asker.cancelled, response)
                     : loaded.status();
}

absl::Status Worlds::Render(const Asker& asker, const v1::RenderWorldRequest& request,
                            v1::RenderWorldResponse& response) {
  const absl::StatusOr<Loaded> loaded = Load(asker, request.world(), request.level());
  return loaded.ok() ? WritePicture(*loaded->level, request, response) : loaded.status();
}

absl::Status Worlds::Delete(const Asker& /*asker*/, const v1::DeleteWorldRequest& request,
                            v1::DeleteWorldResponse& response) {
  const absl::StatusOr<v1::StoredWorld> world = library_.Delete(request.world());
  if (world.ok()) *response.mutable_world() = *world;
  return world.status();
}

}  // namespace odeon::hosting
