#include "odeon/cli/command.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/world_choice.h"
#include "odeon/cli/world_report.h"

namespace odeon::cli {
namespace {

class WorldDelete final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(world_.Argument(/*takes_file=*/false));
    usage.details =
        "For the admin. Its bytes stay, under its digest, while any live or stored match was "
        "played\n"
        "in it.";
    usage.examples = {"world delete maze"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    v1::DeleteWorldRequest request;
    request.set_world(world_.word);
    const absl::StatusOr<v1::DeleteWorldResponse> deleted = remote->Call(request);
    if (!deleted.ok()) return AsUsageIfUnknown(deleted.status());
    context.output().Print(WorldJson(deleted->world()), deleted->world().name() + " is deleted.\n");
    return absl::OkStatus();
  }

 private:
  WorldChoice world_;
};

}  // namespace

std::unique_ptr<Command> WorldDeleteCommand() { return std::make_unique<WorldDelete>(); }

}  // namespace odeon::cli
