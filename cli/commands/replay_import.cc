#include <fmt/core.h>

#include <filesystem>

#include "odeon/cli/command.h"
#include "odeon/cli/input_file.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

class ReplayImport final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "FILE",
               .help = R"(From "replay export".)",
               .read = Text(path_),
               .required = true});
    usage.details =
        "For the admin. All of the file is verified before any of it is stored. Imported matches "
        "keep\n"
        "their ids, and never count towards ratings.";
    usage.examples = {"replay import final.replay"};
  }

  absl::Status Run(Context& context) override {
    absl::StatusOr<std::ifstream> file = OpenFile(path_);
    if (!file.ok()) return file.status();
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    std::error_code unknown;
    const uint64_t bytes = std::filesystem::file_size(path_, unknown);
    const absl::Status status =
        remote->Import(*file, unknown ? 0 : bytes, [&](const v1::ImportReplaysResponse& stored) {
          for (const std::string& id : stored.imported_ids()) Tell(id, true, context.output());
          for (const std::string& id : stored.known_ids()) Tell(id, false, context.output());
        });
    if (!status.ok()) return {status.code(), path_ + ": " + std::string(status.message())};
    if (!context.output().json()) {
      context.output().Say(fmt::format("{} imported, {} there already{}\n", Grouped(imported_),
                                       Grouped(known_),
                                       imported_ + known_ == 1 ? ": " + last_id_ : ""));
    }
    return absl::OkStatus();
  }

 private:
  void Tell(const std::string& id, bool is_new, Output& output) {
    ++(is_new ? imported_ : known_);
    last_id_ = id;
    output.Print(Json().Add("id", id).Add("new", is_new), "");
  }

  std::string path_;
  uint64_t imported_ = 0;
  uint64_t known_ = 0;
  std::string last_id_;
};

}  // namespace

std::unique_ptr<Command> ReplayImportCommand() { return std::make_unique<ReplayImport>(); }

}  // namespace odeon::cli
