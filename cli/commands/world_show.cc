#include <fmt/core.h>

#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/world_choice.h"
#include "odeon/cli/world_report.h"
#include "odeon/services/worlds/level_packing.h"

namespace odeon::cli {
namespace {

bool IsNetwork(const v1::StoredWorld& world) {
  return world.outline().shape() == v1::WorldOutline::SHAPE_NETWORK;
}

Json LevelJson(const v1::StoredWorld& world, const v1::Level& level) {
  Json json = WorldJson(world);
  json.Add("level", level.number()).Add("level_digest", level.digest()).Add("title", level.title());
  if (IsNetwork(world)) return json.Add("nodes", level.nodes()).Add("edges", level.edges());
  std::vector<Json> layers;
  for (const v1::Level::Layer& layer : level.layers()) {
    layers.emplace_back().Add("name", layer.name()).Add("cells", layer.cells());
  }
  return json.Add("width", level.width())
      .Add("height", level.height())
      .Add("wraps", level.wraps())
      .Add("passable", level.passable())
      .Add("layers", layers)
      .Add("objects", level.objects());
}

std::string LevelText(const v1::StoredWorld& world, const v1::Level& level) {
  const std::string head =
      fmt::format("Level {}{}{}", level.number(), level.title().empty() ? "" : ", ",
                  PrintableLine(level.title()));
  if (IsNetwork(world)) {
    return fmt::format("{}: {}, {}\n", head, Counted(level.nodes(), "node", "nodes"),
                       Counted(level.edges(), "edge", "edges"));
  }
  Table layers;
  for (const v1::Level::Layer& layer : level.layers()) {
    layers.push_back({layer.name(), Counted(layer.cells(), "cell", "cells")});
  }
  return fmt::format("{}: {} by {}{}, {} passable, {}\n{}", head, Grouped(level.width()),
                     Grouped(level.height()), level.wraps() ? ", wrapping" : "",
                     Grouped(level.passable()), Counted(level.objects(), "object", "objects"),
                     Aligned(layers, /*indent=*/2));
}

class WorldShow final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(world_.Argument());
    usage.Add(world_.LevelFlag("Only this one, counted from 1."));
    usage.examples = {"world show maze", "world show microban.txt --level 3 --json"};
  }

  absl::Status Run(Context& context) override {
    if (world_.is_file()) return ShowFile(context.output());
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    v1::GetWorldRequest request;
    request.set_world(world_.word);
    request.set_level(world_.level);
    return AsUsageIfUnknown(remote->ForEachPage(request, [&](const v1::GetWorldResponse& page) {
      for (const v1::Level& level : page.levels()) Print(page.world(), level, context.output());
      return absl::OkStatus();
    }));
  }

 private:
  absl::Status ShowFile(Output& output) {
    const absl::StatusOr<WorldFile> file = WorldFile::Read(world_.word);
    if (!file.ok()) return file.status();
    if (const auto level = world_.LevelOf(*file); !level.ok()) return level.status();
    const v1::StoredWorld about = file->About();
    for (int number = 1; number <= std::ssize(file->levels); ++number) {
      if (world_.level != 0 && std::cmp_not_equal(world_.level, number)) continue;
      Print(about, hosting::Measure(*file->levels[number - 1], number), output);
    }
    return absl::OkStatus();
  }

  void Print(const v1::StoredWorld& world, const v1::Level& level, Output& output) {
    const std::string heading =
        std::exchange(begun_, true)
            ? ""
            : fmt::format("{}{}: {}\nDigest {}\n\n", world.name(),
                          world.deleted() ? ", deleted" : "", OutlineText(world.outline()),
                          world.outline().digest());
    output.Print(LevelJson(world, level), heading + LevelText(world, level));
  }

  WorldChoice world_;
  bool begun_ = false;
};

}  // namespace

std::unique_ptr<Command> WorldShowCommand() { return std::make_unique<WorldShow>(); }

}  // namespace odeon::cli
