#include <fmt/core.h>

#include "odeon/cli/command.h"
#include "odeon/cli/game_file.h"

namespace odeon::cli {
namespace {

class GameAdd final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "FILE",
               .help = "A game that is written as JSON.",
               .read = Text(path_),
               .required = true});
    usage.Add({.name = "--dry-run",
               .help = "Asks whether the server would take it, and stores nothing.",
               .read = Switch(dry_run_)});
    usage.details =
        "Its version follows from its content, and becomes the latest of its name. Earlier\n"
        "versions stay, for their replays.";
    usage.examples = {"game add dodge.json"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<GameFile> file = GameFile::ReadSound(context, path_);
    if (!file.ok()) return file.status();
    const absl::StatusOr<int> version = file->Upload(context, {.validate_only = dry_run_});
    if (!version.ok()) return version.status();
    const std::string& name = file->contents.game->name;
    context.output().Print(
        Json().Add("name", name).Add("version", *version),
        fmt::format("{}, version {}{}\n", name, *version, dry_run_ ? ", would be added" : ""));
    return absl::OkStatus();
  }

 private:
  std::string path_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> GameAddCommand() { return std::make_unique<GameAdd>(); }

}  // namespace odeon::cli
