#include "odeon/services/runner/match_record.h"

#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "odeon/engine/nearest.h"

namespace odeon::hosting {

absl::StatusOr<MatchId> ParseMatchId(std::string_view text) {
  if (const std::optional<MatchId> id = MatchId::FromText(text)) return *id;
  return absl::InvalidArgumentError(Quoted(text) +
                                    " is not a match's id, which has 32 hexadecimal digits");
}

absl::Status NoSuchMatch(const MatchId& id) {
  return absl::NotFoundError("there is no match " + id.text());
}

absl::Status NoSuchSeat(int64_t seat, int seats) {
  return absl::InvalidArgumentError(
      fmt::format("there is no seat {}; the seats are 0 to {}", seat, seats - 1));
}

absl::Status NoSuchStep(uint32_t step, const v1::Match& match) {
  return absl::OutOfRangeError(
      fmt::format("there is no step {}; the steps are 0 to {}", step, match.result().steps()));
}

void Identify(const MatchId& id, v1::Match& match) {
  match.set_id(id.text());
  *match.mutable_create_time() =
      google::protobuf::util::TimeUtil::MillisecondsToTimestamp(id.unix_ms());
}

v1::Outcome OutcomeOf(const v1::Result& result, int seat) {
  if (std::ranges::binary_search(result.forfeited_seats(), static_cast<uint32_t>(seat)))
    return v1::OUTCOME_LOSS;
  if (result.end() == v1::END_ABORTED || result.returns_size() < 2) return v1::OUTCOME_UNSPECIFIED;
  const auto [least, most] = std::ranges::minmax(result.returns());
  if (least == most) return v1::OUTCOME_DRAW;
  return result.returns(seat) == most ? v1::OUTCOME_WIN : v1::OUTCOME_LOSS;
}

EndedMatch EndedMatchOf(const MatchId& id, const v1::Match& match, uint64_t deal) {
  EndedMatch ended{{id, match.game(), match.result().end(), match.SerializeAsString(), deal,
                    match.keep(), match.world()}};
  for (int seat = 0; seat < match.seats_size(); ++seat) {
    for (const std::string* name : {&match.seats(seat).player(), &match.seats(seat).label()}) {
      if (!name->empty()) ended.participants.push_back({*name, OutcomeOf(match.result(), seat)});
    }
  }
  return ended;
}

absl::Status Read(const MatchRecord& record, v1::Match& match) {
  if (!match.ParseFromString(record.summary)) {
    return absl::DataLossError("the stored result of " + record.id.text() + " cannot be read");
  }
  Identify(record.id, match);
  return absl::OkStatus();
}

absl::Status Read(const MatchRecord& record, const LiveDeals& deals, const Caller& caller,
                  v1::Match& match) {
  absl::Status status = Read(record, match);
  // A small game's deal can be found by trying each against the digest.
  if (deals.Withholds(record.deal, caller)) match.mutable_result()->clear_digest();
  return status;
}

absl::Status Open(const MatchRecord& record, const LiveDeals& deals, const Caller& caller,
                  v1::Match& match) {
  if (!deals.Withholds(record.deal, caller)) return Read(record, match);
  return absl::FailedPreconditionError("a live match has the same deal as " + record.id.text() +
                                       ", which opens once that has ended");
}

absl::StatusOr<MatchRecord> FindEnded(Store& store, const MatchId& id) {
  const absl::StatusOr<std::vector<std::optional<MatchRecord>>> found = store.Find({&id, 1});
  if (!found.ok()) return found.status();
  const std::optional<MatchRecord>& record = found->front();
  if (!record) return NoSuchMatch(id);
  return *record;
}

}  // namespace odeon::hosting
