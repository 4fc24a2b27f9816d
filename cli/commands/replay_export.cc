#include <absl/strings/ascii.h>

#include <algorithm>
#include <filesystem>

#include "odeon/cli/command.h"
#include "odeon/cli/destination.h"
#include "odeon/cli/filter_flags.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/pgn/pgn_game.h"
#include "odeon/cli/progress.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/replay_source.h"
#include "odeon/cli/results_table.h"
#include "odeon/cli/sights.h"
#include "odeon/cli/step_report.h"
#include "odeon/engine/viewer.h"

namespace odeon::cli {
namespace {

class ReplayExport final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(StoredMatchArgument(*request_.mutable_match_id(), /*required=*/false));
    usage.Add({.name = "--all", .help = "Every ended match.", .read = Switch(all_)});
    usage.Add({.name = "-o",
               .value = "FILE",
               .help = "Standard output unless given.",
               .read = Text(path_)});
    usage.Add({.name = "--output", .value = "FILE", .read = Text(path_)});
    usage.Add({.name = "--format",
               .value = "replay|jsonl|csv|pgn",
               .help = "A replay file, every step, results, or chess. By the ending unless given.",
               .read = OneOf(format_, {"replay", "jsonl", "csv", "pgn"})});
    Parameter viewer = ViewerFlag(who_);
    viewer.help = "For jsonl. " + viewer.help;
    usage.Add(viewer);
    AddFilterFlags(*request_.mutable_filter(), usage);
    usage.examples = {"replay export ID -o lost.replay", "replay export --all -o results.csv",
                      "replay export --player random --outcome loss --format jsonl",
                      "replay export --game chess -o games.pgn"};
  }

  absl::Status Run(Context& context) override {
    if (absl::Status usage = Settle(context.output()); !usage.ok()) return usage;
    const absl::StatusOr<std::string> id = StoredMatchId(context, request_.match_id());
    if (!id.ok()) return id.status();
    request_.set_match_id(*id);
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    if (absl::Status known = CheckGame(*remote); !known.ok()) return known;
    const auto file = Destination::Open(path_, 0666, context.output(), format_ == "jsonl");
    if (!file.ok()) return file.status();
    Progress progress(context.output(), "matches");
    progress_ = &progress;
    absl::Status status = format_ == "replay" ? WriteReplays(*remote, **file)
                          : format_ == "csv"  ? WriteResults(*remote, **file)
                          : format_ == "pgn"  ? WriteChess(*remote, **file)
                                              : WriteSteps(*remote, **file);
    if (status.ok()) status = (*file)->Finish();
    if (!status.ok() || (*file)->is_standard_output()) return status;
    Json record;
    if (!request_.match_id().empty()) record.Add("id", absl::AsciiStrToLower(request_.match_id()));
    context.output().Print(record.Add("matches", matches_).Add("bytes", (*file)->bytes()),
                           Counted(matches_, "match", "matches") + " in " + path_ + ", " +
                               Counted((*file)->bytes(), "byte", "bytes") + "\n");
    return absl::OkStatus();
  }

 private:
  absl::Status Settle(const Output& output) {
    if (request_.match_id().empty() != (all_ || request_.filter().ByteSizeLong() > 0)) {
      return absl::InvalidArgumentError("give either a match's ID, or --all or a filter");
    }
    const bool prints = path_.empty() || path_ == "-";
    if (format_.empty() && prints && output.json()) format_ = "jsonl";
    if (format_.empty()) {
      const std::string ending =
          absl::AsciiStrToLower(std::filesystem::path(path_).extension().string());
      format_ =
          ending == ".csv" || ending == ".jsonl" || ending == ".pgn" ? ending.substr(1) : "replay";
    }
    if (who_ != Viewer::kReferee && format_ != "jsonl") {
      return absl::InvalidArgumentError(
          "--as is for --format jsonl; a replay file shows everything");
    }
    if (format_ == "pgn" && request_.match_id().empty()) {
      if (request_.filter().game().empty()) request_.mutable_filter()->set_game("chess");
      return CheckFitsPgn(request_.filter().game());
    }
    if (format_ == "replay" && prints && (output.json() || output.results_go_to_terminal())) {
      return absl::InvalidArgumentError(
          "a replay file is not text; give -o FILE, or --format jsonl");
    }
    return absl::OkStatus();
  }

  // A slip in the game's name is caught as a list catches it.
  absl::Status CheckGame(const Remote& remote) const {
    if (request_.filter().game().empty()) return absl::OkStatus();
    v1::ListReplaysRequest list;
    *list.mutable_filter() = request_.filter();
    list.set_page_size(1);
    return AsUsageIfUnknown(remote.Call(list).status());
  }

  absl::Status ForEachMatch(const Remote& remote,
                            const std::function<absl::Status(const v1::Match&)>& visit) const {
    if (!request_.match_id().empty()) {
      v1::GetReplayRequest one;
      one.set_match_id(request_.match_id());
      one.set_step(0);
      const absl::StatusOr<v1::GetReplayResponse> replay = remote.Call(one);
      return replay.ok() ? visit(replay->match()) : replay.status();
    }
    v1::ListReplaysRequest list;
    *list.mutable_filter() = request_.filter();
    return remote.ForEachPage(list, [&](const v1::ListReplaysResponse& page) {
      absl::Status status;
      for (int i = 0; i < page.matches_size() && status.ok(); ++i) status = visit(page.matches(i));
      return status;
    });
  }

  absl::Status WriteReplays(const Remote& remote, Destination& file) {
    absl::Status status;
    for (bool more = true; more && status.ok(); more = !request_.page_token().empty()) {
      const absl::StatusOr<v1::ExportReplaysResponse> page = remote.Call(request_);
      if (!page.ok()) return page.status();
      progress_->Update(matches_ += page->matches());
      request_.set_page_token(page->next_page_token());
      status = file.Write(page->data());
    }
    return status;
  }

  absl::Status WriteResults(const Remote& remote, Destination& file) {
    int seats = 0;
    absl::Status status = ForEachMatch(remote, [&](const v1::Match& match) {
      seats = std::max(seats, match.seats_size());
      return absl::OkStatus();
    });
    if (status.ok()) status = file.Write(CsvHeading(seats));
    if (!status.ok()) return status;
    return ForEachMatch(remote, [&](const v1::Match& match) {
      progress_->Update(++matches_);
      return file.Write(CsvRow(match, seats));
    });
  }

  absl::Status WriteSteps(const Remote& remote, Destination& file) {
    const ReplaySource source = [&](const v1::GetReplayRequest& request) {
      return remote.Call(request);
    };
    v1::GetReplayRequest request;
    SetViewer(who_, request);
    return ForEachMatch(remote, [&](const v1::Match& match) {
      progress_->Update(++matches_);
      request.set_match_id(match.id());
      return ForEachStep(
          source, request, [&](const v1::GetReplayResponse& replay, const v1::ReplayStep& step) {
            const std::string heading = step.step() == 0 ? MatchJson(replay).text() + "\n" : "";
            return file.Write(heading + StepJson(match, step).text() + "\n");
          });
    });
  }

  absl::Status WriteChess(const Remote& remote, Destination& file) {
    return ForEachMatch(remote, [&](const v1::Match& match) {
      progress_->Update(++matches_);
      const absl::StatusOr<std::string> game = PgnOf(match, [&](v1::GetReplayRequest request) {
        request.set_match_id(match.id());
        return remote.Call(request);
      });
      return game.ok() ? file.Write(*game) : game.status();
    });
  }

  v1::ExportReplaysRequest request_;
  bool all_ = false;
  std::string path_;
  std::string format_;
  int who_ = Viewer::kReferee;
  Progress* progress_ = nullptr;
  uint64_t matches_ = 0;
};

}  // namespace

std::unique_ptr<Command> ReplayExportCommand() { return std::make_unique<ReplayExport>(); }

}  // namespace odeon::cli
