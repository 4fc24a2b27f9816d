#include "odeon/cli/command.h"
#include "odeon/cli/destination.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/world_choice.h"
#include "odeon/cli/world_report.h"
#include "odeon/services/worlds/worlds.h"

namespace odeon::cli {
namespace {

class WorldRender final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(world_.Argument());
    usage.Add({.name = "-o",
               .value = "FILE",
               .help = "A PNG file.",
               .read = Text(path_),
               .required = true});
    usage.Add(world_.LevelFlag("Counted from 1. The first unless given."));
    usage.Add({.name = "--pixels",
               .value = "N",
               .help = "The most along a side. 1024 unless given.",
               .read = Number(pixels_, 16, 4096)});
    usage.examples = {"world render maze -o maze.png",
                      "world render microban.txt --level 3 -o 3.png"};
  }

  absl::Status Run(Context& context) override {
    if (path_ == "-" && context.output().results_go_to_terminal()) {
      return absl::InvalidArgumentError("a picture is not text; name a file");
    }
    request_.set_level(world_.level);
    request_.set_pixels(pixels_);
    absl::Status status = world_.is_file() ? DrawFile() : DrawStored(context);
    if (!status.ok()) return status;
    const auto file = Destination::Open(path_, 0666, context.output());
    if (!file.ok()) return file.status();
    status = (*file)->Write(picture_.png());
    if (status.ok()) status = (*file)->Finish();
    if (!status.ok() || (*file)->is_standard_output()) return status;
    context.output().Print(WorldJson(about_).Add("bytes", (*file)->bytes()),
                           Counted((*file)->bytes(), "byte", "bytes") + " in " + path_ + "\n");
    return absl::OkStatus();
  }

 private:
  absl::Status DrawFile() {
    const absl::StatusOr<WorldFile> file = WorldFile::Read(world_.word);
    if (!file.ok()) return file.status();
    about_ = file->About();
    const auto level = world_.LevelOf(*file);
    return level.ok() ? hosting::WritePicture(**level, request_, picture_) : level.status();
  }

  absl::Status DrawStored(Context& context) {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    v1::GetWorldRequest get;
    get.set_world(world_.word);
    get.set_page_size(1);
    const absl::StatusOr<v1::GetWorldResponse> found = remote->Call(get);
    if (!found.ok()) return AsUsageIfUnknown(found.status());
    about_ = found->world();
    request_.set_world(about_.outline().digest());
    absl::StatusOr<v1::RenderWorldResponse> picture = remote->Call(request_);
    if (!picture.ok()) return picture.status();
    picture_ = *std::move(picture);
    return absl::OkStatus();
  }

  WorldChoice world_;
  std::string path_;
  uint32_t pixels_ = 0;
  v1::RenderWorldRequest request_;
  v1::StoredWorld about_;
  v1::RenderWorldResponse picture_;
};

}  // namespace

std::unique_ptr<Command> WorldRenderCommand() { return std::make_unique<WorldRender>(); }

}  // namespace odeon::cli
