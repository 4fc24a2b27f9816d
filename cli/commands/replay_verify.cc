#include <absl/strings/match.h>
#include <fmt/core.h>

#include <string>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/progress.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/replay_source.h"
#include "odeon/services/replays/file_match.h"

namespace odeon::cli {
namespace {

class ReplayVerify final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(IdOrFileArgument([this](const std::string& word) {
      (NamesStoredMatch(word) ? ids_ : files_).push_back(word);
    }));
    usage.parameters.back().repeated = true;
    usage.Add({.name = "--all", .help = "Every ended match.", .read = Switch(all_)});
    usage.Add({.name = "--commitment",
               .value = "HASH",
               .help = "For a file: its deal must follow from this, as published at the start.",
               .read = Text(commitment_)});
    usage.details = "Every step's digest, and the result, must come out as they were stored.";
    usage.examples = {"replay verify --all", "replay verify ID",
                      "replay verify final.replay --commitment HASH"};
  }

  absl::Status Run(Context& context) override {
    if (all_ != (ids_.empty() && files_.empty())) {
      return absl::InvalidArgumentError("give either a match's ID or --all");
    }
    if (!commitment_.empty() && (all_ || !ids_.empty())) {
      return absl::InvalidArgumentError(
          "--commitment is for a file, so that no server is trusted; export the match first");
    }
    output_ = &context.output();
    for (const std::string& file : files_) {
      if (absl::Status done = VerifyOffline(context, file); !done.ok()) return done;
    }
    if (!commitment_.empty() && verified_ + failed_ == 0) Fail("", "the file holds no match");
    for (std::string& word : ids_) {
      const absl::StatusOr<std::string> id = StoredMatchId(context, word);
      if (!id.ok()) return id.status();
      word = *id;
    }
    if (all_ || !ids_.empty()) {
      const absl::StatusOr<Remote> remote = Remote::Connect(context);
      if (!remote.ok()) return remote.status();
      if (absl::Status done = all_ ? VerifyAll(*remote) : VerifyNamed(*remote); !done.ok()) {
        return done;
      }
    }
    output_->Print(Json().Add("verified", verified_).Add("failed", failed_),
                   fmt::format("{} verified, {} failed\n", Grouped(verified_), Grouped(failed_)));
    if (failed_ == 0) return absl::OkStatus();
    return absl::DataLossError(fmt::format("{} failed the check{}: {}",
                                           Counted(failed_, "replay", "replays"),
                                           failed_ > 1 ? ", the first" : "", first_reason_));
  }

 private:
  void Fail(const std::string& id, const std::string& reason) {
    if (failed_++ == 0) first_reason_ = reason;
    output_->Print(Json().Add("id", id).Add("reason", reason),
                   PrintableLine(id.empty() ? reason : id + ": " + reason) + "\n");
  }

  absl::Status VerifyOffline(const Context& context, const std::string& file) {
    Progress progress(*output_, "replays");
    absl::Status read = VerifyFile(context, file, [&](const hosting::FileMatch& match) {
      progress.Update(verified_ + failed_);
      if (!match.verdict.ok()) return Fail(match.id.text(), std::string(match.verdict.message()));
      if (!commitment_.empty() && !absl::EqualsIgnoreCase(commitment_, match.proof.commitment())) {
        return Fail(match.id.text(),
                    "its seed and salt give another commitment, " + match.proof.commitment());
      }
      ++verified_;
    });
    if (WasInterrupted(read)) return read;
    if (!read.ok()) Fail("", std::string(read.message()));
    return absl::OkStatus();
  }

  absl::Status VerifyAll(const Remote& remote) {
    Progress progress(*output_, "replays");
    return remote.ForEachPage(v1::ListReplaysRequest(), [&](const v1::ListReplaysResponse& page) {
      progress.Update(verified_ + failed_);
      v1::VerifyReplaysRequest request;
      for (const v1::Match& match : page.matches()) request.add_match_ids(match.id());
      const absl::Status done = Verify(remote, request);
      return absl::IsNotFound(done) ? VerifyEachLeft(remote, page) : done;
    });
  }

  // For a page of which some have been deleted since it was listed.
  absl::Status VerifyEachLeft(const Remote& remote, const v1::ListReplaysResponse& page) {
    for (const v1::Match& match : page.matches()) {
      v1::VerifyReplaysRequest request;
      request.add_match_ids(match.id());
      absl::Status done = Verify(remote, request);
      if (!done.ok() && !absl::IsNotFound(done)) return done;
    }
    return absl::OkStatus();
  }

  absl::Status VerifyNamed(const Remote& remote) {
    v1::VerifyReplaysRequest request;
    for (const std::string& id : ids_) {
      request.add_match_ids(id);
      if (request.match_ids_size() < Remote::kPageSize && &id != &ids_.back()) continue;
      if (absl::Status done = Verify(remote, request); !done.ok()) return done;
      request.Clear();
    }
    return absl::OkStatus();
  }

  absl::Status Verify(const Remote& remote, const v1::VerifyReplaysRequest& request) {
    const absl::StatusOr<v1::VerifyReplaysResponse> response = remote.Call(request);
    if (!response.ok()) return response.status();
    verified_ += response->verified();
    for (const v1::VerifyFailure& failure : response->failures()) {
      Fail(failure.match_id(), failure.reason());
    }
    return absl::OkStatus();
  }

  std::vector<std::string> ids_;
  std::vector<std::string> files_;
  bool all_ = false;
  std::string commitment_;
  Output* output_ = nullptr;
  uint64_t verified_ = 0;
  uint64_t failed_ = 0;
  std::string first_reason_;
};

}  // namespace

std::unique_ptr<Command> ReplayVerifyCommand() { return std::make_unique<ReplayVerify>(); }

}  // namespace odeon::cli
