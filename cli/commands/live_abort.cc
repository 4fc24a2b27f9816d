#include <string>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

class LiveAbort final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(IdsArgument(ids_, R"(From "live list".)", /*required=*/true));
    usage.Add({.name = "--reason",
               .value = "TEXT",
               .help = "Told to the seats, and kept with the replay.",
               .read = Utf8(Text(reason_))});
    usage.details = "For the admin, and for the player who created the match.";
    usage.examples = {"live abort ID --reason 'wrong clock'"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    v1::AbortMatchRequest request;
    request.set_reason(reason_);
    // One that has ended meanwhile does not save the rest.
    absl::Status first_failure;
    for (const std::string& id : ids_) {
      request.set_match_id(id);
      const absl::Status aborted = remote->Call(request).status();
      if (aborted.ok()) context.output().Print(Json().Add("id", id), id + " is aborted\n");
      first_failure.Update(aborted);
    }
    return first_failure;
  }

 private:
  std::vector<std::string> ids_;
  std::string reason_;
};

}  // namespace

std::unique_ptr<Command> LiveAbortCommand() { return std::make_unique<LiveAbort>(); }

}  // namespace odeon::cli
