#include "odeon/cli/command.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/match_report.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

void ListMatch(const v1::Match& match, Listing& listing) {
  const MatchReport report = MatchReport::Of(match);
  const std::string created = CreatedText(match);
  listing.Add(Json()
                  .Add("id", match.id())
                  .Add("game", match.game())
                  .Add("created", created)
                  .Add("seats", report.labels)
                  .Add("commitment", match.seed_commitment()),
              {match.id(), match.game(), created, report.SeatsText()});
}

class LiveList final : public Command {
 public:
  void Declare(Usage& usage) override { usage.examples = {"live list"}; }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    Listing listing(context.output(), {"ID", "GAME", "CREATED", "SEATS"});
    absl::Status listed =
        remote->ForEachPage(v1::ListMatchesRequest(), [&](const v1::ListMatchesResponse& page) {
          for (const v1::Match& match : page.matches()) ListMatch(match, listing);
          listing.Flush();
          return absl::OkStatus();
        });
    if (listed.ok()) listing.NoteIfEmpty("No match is under way.");
    return listed;
  }
};

}  // namespace

std::unique_ptr<Command> LiveListCommand() { return std::make_unique<LiveList>(); }

}  // namespace odeon::cli
