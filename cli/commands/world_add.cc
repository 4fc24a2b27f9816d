#include <utility>

#include "odeon/cli/command.h"
#include "odeon/cli/world_choice.h"
#include "odeon/cli/world_report.h"

namespace odeon::cli {
namespace {

class WorldAdd final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(
        {.name = "FILE",
         .help = "A Tiled or MovingAI map, Sokoban levels, GraphML, an edge list or a download.",
         .read = Text(path_),
         .required = true});
    usage.Add(StemFlag(stem_, "The start of its name. The file's unless given."));
    usage.details =
        "The tilesets and templates that it needs are sent with it. A world that is there already\n"
        "keeps its name.";
    usage.examples = {"world add microban.txt", "world add maps/desert.tmx --name dunes"};
  }

  absl::Status Run(Context& context) override {
    absl::StatusOr<WorldFile> file = WorldFile::Read(path_);
    if (!file.ok()) return file.status();
    const absl::StatusOr<v1::StoredWorld> world = std::move(*file).Upload(context, stem_);
    if (world.ok()) PrintWorld(*world, context.output());
    return world.status();
  }

 private:
  std::string path_;
  std::string stem_;
};

}  // namespace

std::unique_ptr<Command> WorldAddCommand() { return std::make_unique<WorldAdd>(); }

}  // namespace odeon::cli
