#include <fmt/core.h>

#include <string>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/progress.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

class ReplayVerify final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(IdsArgument(ids_, R"(From "match" or "replay list".)", /*required=*/false));
    usage.Add({.name = "--all", .help = "Every ended match.", .read = Switch(all_)});
    usage.details = "Every step's digest, and the result, must come out as they were stored.";
    usage.examples = {"replay verify --all", "replay verify ID"};
  }

  absl::Status Run(Context& context) override {
    if (all_ != ids_.empty()) {
      return absl::InvalidArgumentError("give either a match's ID or --all");
    }
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    Output& output = context.output();
    if (absl::Status done = all_ ? VerifyAll(*remote, output) : VerifyNamed(*remote, output);
        !done.ok()) {
      return done;
    }
    output.Print(Json().Add("verified", verified_).Add("failed", failed_),
                 fmt::format("{} verified, {} failed\n", Grouped(verified_), Grouped(failed_)));
    if (failed_ == 0) return absl::OkStatus();
    return absl::DataLossError(Counted(failed_, "replay", "replays") + " failed the check");
  }

 private:
  absl::Status VerifyAll(const Remote& remote, Output& output) {
    Progress progress(output, "replays");
    return remote.ForEachPage(v1::ListReplaysRequest(), [&](const v1::ListReplaysResponse& page) {
      progress.Update(verified_ + failed_);
      v1::VerifyReplaysRequest request;
      for (const v1::Match& match : page.matches()) request.add_match_ids(match.id());
      const absl::Status done = Verify(remote, request, output);
      return absl::IsNotFound(done) ? VerifyEachLeft(remote, page, output) : done;
    });
  }

  // For a page of which some have been deleted since it was listed.
  absl::Status VerifyEachLeft(const Remote& remote, const v1::ListReplaysResponse& page,
                              Output& output) {
    for (const v1::Match& match : page.matches()) {
      v1::VerifyReplaysRequest request;
      request.add_match_ids(match.id());
      absl::Status done = Verify(remote, request, output);
      if (!done.ok() && !absl::IsNotFound(done)) return done;
    }
    return absl::OkStatus();
  }

  absl::Status VerifyNamed(const Remote& remote, Output& output) {
    v1::VerifyReplaysRequest request;
    for (const std::string& id : ids_) {
      request.add_match_ids(id);
      if (request.match_ids_size() < Remote::kPageSize && &id != &ids_.back()) continue;
      if (absl::Status done = Verify(remote, request, output); !done.ok()) return done;
      request.Clear();
    }
    return absl::OkStatus();
  }

  absl::Status Verify(const Remote& remote, const v1::VerifyReplaysRequest& request,
                      Output& output) {
    const absl::StatusOr<v1::VerifyReplaysResponse> response = remote.Call(request);
    if (!response.ok()) return response.status();
    verified_ += response->verified();
    failed_ += response->failures_size();
    for (const v1::VerifyFailure& failure : response->failures()) {
      output.Print(Json().Add("id", failure.match_id()).Add("reason", failure.reason()),
                   PrintableLine(failure.match_id() + ": " + failure.reason()) + "\n");
    }
    return absl::OkStatus();
  }

  std::vector<std::string> ids_;
  bool all_ = false;
  uint64_t verified_ = 0;
  uint64_t failed_ = 0;
};

}  // namespace

std::unique_ptr<Command> ReplayVerifyCommand() { return std::make_unique<ReplayVerify>(); }

}  // namespace odeon::cli
