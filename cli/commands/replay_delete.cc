#include <algorithm>
#include <string>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

class ReplayDelete final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(IdsArgument(ids_, R"(From "replay list".)", /*required=*/true));
    usage.details = "For the admin. It deletes also those that retention would keep.";
    usage.examples = {"replay delete ID"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    uint64_t deleted = 0;
    absl::Status status;
    for (auto first = ids_.begin(); first != ids_.end() && status.ok();) {
      const auto last = first + std::min<ptrdiff_t>(ids_.end() - first, Remote::kPageSize);
      v1::DeleteReplaysRequest request;
      for (; first != last; ++first) request.add_match_ids(*first);
      const absl::StatusOr<v1::DeleteReplaysResponse> response = remote->Call(request);
      status = response.status();
      if (response.ok()) deleted += response->deleted();
    }
    if (status.ok() || deleted > 0) {
      context.output().Print(Json().Add("deleted", deleted),
                             Counted(deleted, "replay", "replays") + " deleted\n");
    }
    return status;
  }

 private:
  std::vector<std::string> ids_;
};

}  // namespace

std::unique_ptr<Command> ReplayDeleteCommand() { return std::make_unique<ReplayDelete>(); }

}  // namespace odeon::cli
