#include <fmt/core.h>

#include <algorithm>

#include "odeon/cli/command.h"
#include "odeon/cli/filter_flags.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/match_report.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

class ReplayList final : public Command {
 public:
  void Declare(Usage& usage) override {
    AddFilterFlags(*request_.mutable_filter(), usage);
    usage.Add({.name = "--newest-first",
               .help = "Else the oldest come first.",
               .read = Switch(newest_first_)});
    usage.Add({.name = "--limit",
               .value = "N",
               .help = "The most to list.",
               .read = Number(left_, 1, kMaxCount)});
    usage.examples = {"replay list",
                      "replay list --player random --outcome loss --newest-first --limit 5",
                      "replay list --game connect_four --since 2h --json"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    std::vector<std::string> columns = MatchReport::Columns();
    columns.insert(columns.begin() + 1, "CREATED");
    Listing listing(context.output(), std::move(columns));
    request_.set_newest_first(newest_first_);
    do {
      request_.set_page_size(static_cast<int>(std::min<uint64_t>(left_, Remote::kPageSize)));
      const absl::StatusOr<v1::ListReplaysResponse> page = remote->Call(request_);
      if (!page.ok()) return AsUsageIfUnknown(page.status());
      for (const v1::Match& match : page->matches()) Add(match, listing);
      listing.Flush();
      left_ -= page->matches_size();
      request_.set_page_token(page->next_page_token());
    } while (left_ > 0 && !request_.page_token().empty());
    listing.NoteIfEmpty(WhyEmpty(context));
    return absl::OkStatus();
  }

 private:
  std::string WhyEmpty(const Context& context) const {
    if (!request_.filter().player().empty()) {
      return "No ended match fits. Give the player's whole name, in its own letter case.";
    }
    if (request_.filter().ByteSizeLong() > 0) return "No ended match fits.";
    return fmt::format(R"(No match has ended yet. Try "{} match tic_tac_toe random first".)",
                       context.program());
  }

  static void Add(const v1::Match& match, Listing& listing) {
    const MatchReport report = MatchReport::Of(match);
    std::vector<std::string> row = report.ToRow();
    row.insert(row.begin() + 1,
               CreatedText(match).substr(0, sizeof "2026-12-24T18:00:00" - 1) + "Z");
    if (report.fork) row.back() += " (fork)";
    if (report.imported) row.back() += " (imported)";
    listing.Add(report.ToJson(), std::move(row));
  }

  v1::ListReplaysRequest request_;
  bool newest_first_ = false;
  uint64_t left_ = kMaxCount;
};

}  // namespace

std::unique_ptr<Command> ReplayListCommand() { return std::make_unique<ReplayList>(); }

}  // namespace odeon::cli
