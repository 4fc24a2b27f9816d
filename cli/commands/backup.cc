#include <fmt/core.h>

#include "odeon/cli/command.h"
#include "odeon/cli/data_folder.h"
#include "odeon/cli/destination.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

class Backup final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "FILE",
               .help = "It is replaced once the copy is whole.",
               .read = Text(path_),
               .required = true});
    usage.details =
        fmt::format("For the admin. To restore it, copy it into an empty data folder as {}.",
                    DataFolder::kDatabaseFile);
    usage.examples = {"backup sunday.db"};
  }

  absl::Status Run(Context& context) override {
    if (path_ == "-" && context.output().results_go_to_terminal()) {
      return absl::InvalidArgumentError("a backup is not text; name a file");
    }
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    // It holds the seeds of live matches, and the secret that signs seats' tokens.
    const auto file = Destination::Open(path_, 0600, context.output());
    if (!file.ok()) return file.status();
    absl::Status status =
        remote->Backup([&](std::string_view part) { return (*file)->Write(part); });
    if (status.ok()) status = (*file)->Finish();
    if (!status.ok() || (*file)->is_standard_output()) return status;
    context.output().Print(Json().Add("bytes", (*file)->bytes()),
                           Counted((*file)->bytes(), "byte", "bytes") + " in " + path_ + "\n");
    return absl::OkStatus();
  }

 private:
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> BackupCommand() { return std::make_unique<Backup>(); }

}  // namespace odeon::cli
