#include "odeon/cli/command.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/world_report.h"

namespace odeon::cli {
namespace {

class WorldList final : public Command {
 public:
  void Declare(Usage& usage) override { usage.examples = {"world list"}; }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    Listing listing(context.output(), {"NAME", "DIGEST", "HOLDS"});
    absl::Status status =
        remote->ForEachPage(v1::ListWorldsRequest(), [&](const v1::ListWorldsResponse& page) {
          for (const v1::StoredWorld& world : page.worlds()) {
            listing.Add(WorldJson(world).Add("bytes", world.packed_bytes()),
                        {world.name(), world.outline().digest(), OutlineText(world.outline())});
          }
          return absl::OkStatus();
        });
    listing.Flush();
    if (status.ok()) {
      listing.NoteIfEmpty(R"(There are no worlds; "world add" and "world generate" make them.)");
    }
    return status;
  }
};

}  // namespace

std::unique_ptr<Command> WorldListCommand() { return std::make_unique<WorldList>(); }

}  // namespace odeon::cli
