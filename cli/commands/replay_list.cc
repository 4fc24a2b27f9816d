#include <fmt/core.h>

#include "odeon/cli/command.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/match_report.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

class ReplayList final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.examples = {"replay list", "replay list --json | tail -n 5"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    Listing listing(context.output(), MatchReport::Columns());
    absl::Status listed =
        remote->ForEachPage(v1::ListReplaysRequest(), [&](const v1::ListReplaysResponse& page) {
          for (const v1::Match& match : page.matches()) {
            const MatchReport report = MatchReport::Of(match);
            listing.Add(report.ToJson(), report.ToRow());
          }
          listing.Flush();
          return absl::OkStatus();
        });
    if (listed.ok() && listing.empty() && !context.output().json()) {
      context.output().Note(fmt::format(
          "No match has ended yet. Try \"{} match tic_tac_toe random first\".", context.program()));
    }
    return listed;
  }
};

}  // namespace

std::unique_ptr<Command> ReplayListCommand() { return std::make_unique<ReplayList>(); }

}  // namespace odeon::cli
