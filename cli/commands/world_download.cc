#include <optional>

#include "odeon/cli/command.h"
#include "odeon/cli/destination.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/world_choice.h"
#include "odeon/cli/world_report.h"
#include "odeon/services/worlds/packed_world.h"

namespace odeon::cli {
namespace {

class WorldDownload final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(world_.Argument(/*takes_file=*/false));
    usage.Add({.name = "-o",
               .value = "FILE",
               .help = "It is replaced once it is whole.",
               .read = Text(path_),
               .required = true});
    usage.details = "The file is in Odeon's own format, and serves wherever a world's file does.";
    usage.examples = {"world download maze -o maze.world"};
  }

  absl::Status Run(Context& context) override {
    if (path_ == "-" && context.output().results_go_to_terminal()) {
      return absl::InvalidArgumentError("a world's file is not text; name a file");
    }
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    const auto file = Destination::Open(path_, 0666, context.output());
    if (!file.ok()) return file.status();
    std::optional<v1::StoredWorld> about;
    absl::Status status = remote->Download(world_.word, [&](const v1::DownloadWorldResponse& page) {
      using hosting::PackedWorld;
      std::string bytes = about ? "" : PackedWorld::FileHeader(page.world().outline().digest());
      about = page.world();
      for (const v1::WorldPart& part : page.parts()) {
        bytes += PackedWorld::InFile(part.level(), part.data());
      }
      return (*file)->Write(bytes);
    });
    if (status.ok()) status = (*file)->Finish();
    if (!status.ok() || (*file)->is_standard_output()) return AsUsageIfUnknown(status);
    context.output().Print(WorldJson(*about).Add("bytes", (*file)->bytes()),
                           Counted((*file)->bytes(), "byte", "bytes") + " in " + path_ + "\n");
    return absl::OkStatus();
  }

 private:
  WorldChoice world_;
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> WorldDownloadCommand() { return std::make_unique<WorldDownload>(); }

}  // namespace odeon::cli
