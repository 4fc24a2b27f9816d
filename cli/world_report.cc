#include "odeon/cli/world_report.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "odeon/cli/layout.h"
#include "odeon/cli/progress.h"
#include "odeon/proto/schema_message.h"

namespace odeon::cli {

std::string_view ShapeOf(const v1::WorldOutline& outline) {
  return NameOf(odeon::Read(outline).shape);
}

Json WorldJson(const v1::StoredWorld& world) {
  return Json()
      .Add("name", world.name())
      .Add("digest", world.outline().digest())
      .Add("shape", ShapeOf(world.outline()))
      .Add("levels", world.outline().levels());
}

std::string OutlineText(const v1::WorldOutline& outline) {
  const std::string size =
      outline.shape() == v1::WorldOutline::SHAPE_NETWORK
          ? Counted(outline.nodes(), "node", "nodes") + " and " +
                Counted(outline.edges(), "edge", "edges")
          : fmt::format("{} by {}", Grouped(outline.width()), Grouped(outline.height()));
  if (outline.levels() == 1) return fmt::format("{}, {}", ShapeOf(outline), size);
  return fmt::format("{} levels, {}, up to {}", Grouped(outline.levels()), ShapeOf(outline), size);
}

void PrintWorld(const v1::StoredWorld& world, Output& output) {
  output.Print(WorldJson(world), world.name() + ": " + OutlineText(world.outline()) + "\n");
}

std::function<void(const v1::WorldProgress&)> ProgressOfWorld(Output& output) {
  return [&output, storing = std::optional<Progress>()](const v1::WorldProgress& told) mutable {
    if (told.stage() != v1::WorldProgress::STAGE_STORING) return;
    if (!storing) storing.emplace(output, "bytes stored", told.total());
    storing->Update(told.done());
  };
}

Parameter StemFlag(std::string& stem, std::string help) {
  return {.name = "--name", .value = "STEM", .help = std::move(help), .read = Utf8(Text(stem))};
}

}  // namespace odeon::cli
