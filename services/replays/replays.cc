#include "odeon/services/replays/replays.h"

#include <absl/strings/cord.h>
#include <fmt/core.h>

#include <string>
#include <utility>

#include "odeon/services/replays/exporting.h"
#include "odeon/services/replays/filter.h"
#include "odeon/services/replays/playback.h"
#include "odeon/services/runner/game_library.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/paging.h"

namespace odeon::hosting {
namespace {

constexpr absl::string_view kMissingMatch = "odeon/missing-match";

absl::Status Missing(const MatchId& id) {
  absl::Status status = NoSuchMatch(id);
  // Clang and GCC give different symbols to the constructor that takes a string over.
  status.SetPayload(kMissingMatch, absl::Cord(absl::string_view(id.text())));
  return status;
}

bool Shows(const v1::Deal& deal, const MatchRecord& record, const Caller& caller) {
  return record.deal != 0 &&
         record.deal == DealKey(SeedOfDeal(deal.seed(), record.game, deal.index()), record.game,
                                caller.player);
}

}  // namespace

std::optional<MatchId> Replays::MissingMatch(const absl::Status& status) {
  const auto id = status.GetPayload(kMissingMatch);
  return id ? MatchId::FromText(std::string(*id)) : std::nullopt;
}

absl::StatusOr<std::vector<MatchRecord>> Replays::Find(const Ids& texts) {
  if (texts.size() > Limits::kItemsInPage) {
    return absl::InvalidArgumentError(fmt::format("{} ids are over the limit of {} in one request",
                                                  texts.size(), Limits::kItemsInPage));
  }
  std::vector<MatchId> ids;
  for (const std::string& text : texts) {
    const absl::StatusOr<MatchId> id = ParseMatchId(text);
    if (!id.ok()) return id.status();
    ids.push_back(*id);
  }
  absl::StatusOr<std::vector<std::optional<MatchRecord>>> found = store_.Find(ids);
  if (!found.ok()) return found.status();
  std::vector<MatchRecord> records;
  for (std::optional<MatchRecord>& record : *found) {
    if (!record) return Missing(ids[records.size()]);
    records.push_back(*std::move(record));
  }
  return records;
}

absl::Status Replays::List(const Caller& caller, const v1::ListReplaysRequest& request,
                           v1::ListReplaysResponse& response) {
  const absl::StatusOr<MatchPage> page = MatchPage::Of(request.page_size(), request.page_token());
  if (!page.ok()) return page.status();
  const absl::StatusOr<MatchFilter> filter =
      FilterOf(request.filter(), page->after, request.newest_first());
  if (!filter.ok()) return filter.status();
  const absl::StatusOr<std::vector<MatchRecord>> records = store_.List(*filter, page->size + 1);
  if (!records.ok()) return records.status();
  // The store may hold games that this program lacks, so only one that finds nothing is a slip.
  if (records->empty() && request.page_token().empty() && !filter->game.empty()) {
    const auto any = store_.List({.game = filter->game}, 1);
    if (any.ok() && any->empty()) return uploads_.CheckKnown(filter->game);
  }
  PageFiller filler(*page, response);
  for (const MatchRecord& record : *records) {
    v1::Match match;
    if (absl::Status status = Read(record, deals_, caller, match); !status.ok()) return status;
    if (!filler.Add(std::move(match))) break;
  }
  return absl::OkStatus();
}

absl::Status Replays::GetResults(const Caller& caller, const v1::BatchGetResultsRequest& request,
                                 v1::BatchGetResultsResponse& response) {
  const absl::StatusOr<std::vector<MatchRecord>> records = Find(request.match_ids());
  if (!records.ok()) return records.status();
  v1::Match match;
  for (const MatchRecord& record : *records) {
    const int place = response.results_size();
    const bool known = place < request.deals_size() && Shows(request.deals(place), record, caller);
    absl::Status status = known ? Read(record, match) : Read(record, deals_, caller, match);
    if (!status.ok()) return status;
    response.add_results()->Swap(match.mutable_result());
  }
  return absl::OkStatus();
}

absl::Status Replays::Get(const Caller& caller, const v1::GetReplayRequest& request,
                          v1::GetReplayResponse& response) {
  const absl::StatusOr<std::vector<MatchRecord>> records =
      Find(Ids(&request.match_id(), &request.match_id() + 1));
  if (!records.ok()) return records.status();
  absl::Status status = Open(records->front(), deals_, caller, *response.mutable_match());
  if (!status.ok()) return status;
  return Show(games_, LogOf(store_, records->front().id), request, response);
}

absl::Status Replays::Verify(const Caller& caller, const v1::VerifyReplaysRequest& request,
                             v1::VerifyReplaysResponse& response) {
  const absl::StatusOr<std::vector<MatchRecord>> records = Find(request.match_ids());
  if (!records.ok()) return records.status();
  for (const MatchRecord& record : *records) {
    v1::Match match;
    absl::Status status = Read(record, match);
    if (status.ok()) status = hosting::Verify(games_, LogOf(store_, record.id), match);
    if (status.ok()) {
      response.set_verified(response.verified() + 1);
      continue;
    }
    v1::VerifyFailure& failure = *response.add_failures();
    failure.set_match_id(record.id.text());
    // The reason may hold digests.
    failure.set_reason(deals_.Withholds(record.deal, caller) ? "it differs from its log"
                                                             : std::string(status.message()));
  }
  return absl::OkStatus();
}

absl::Status Replays::Export(const Caller& caller, const v1::ExportReplaysRequest& request,
                             v1::ExportReplaysResponse& response) {
  absl::Status status = ExportPage(store_, uploads_, worlds_, deals_, caller, request, response);
  const std::optional<MatchId> id = MatchId::FromText(request.match_id());
  return absl::IsNotFound(status) && id ? Missing(*id) : status;
}

absl::Status Replays::Delete(const Caller& /*caller*/, const v1::DeleteReplaysRequest& request,
                             v1::DeleteReplaysResponse& response) {
  const absl::StatusOr<std::vector<MatchRecord>> records = Find(request.match_ids());
  if (!records.ok()) return records.status();
  std::vector<MatchId> ids;
  for (const MatchRecord& record : *records) ids.push_back(record.id);
  const absl::StatusOr<int> deleted = store_.Delete(ids);
  if (deleted.ok()) response.set_deleted(*deleted);
  return deleted.status();
}

}  // namespace odeon::hosting
