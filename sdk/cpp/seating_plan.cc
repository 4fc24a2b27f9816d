#include "odeon/sdk/cpp/seating_plan.h"

#include <utility>

#include "odeon/proto/schema_message.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon::sdk {

void SeatingPlan::SendTake(const Claim& claim, uint64_t tag, PlayStream& stream) {
  v1::Take& take = *stream.Add(claim.token.size()).mutable_take();
  tag == kPlayerTag ? take.set_player_seats(true) : take.set_seat_token(claim.token);
  take.set_encoding(v1::ENCODING_COMPACT);
  take.set_brief(true);
  take.set_tag(tag);
  ++unanswered_takes_;
}

void SeatingPlan::Take(Claim claim, PlayStream& stream) {
  if (claim.token.empty()) return SendTake(player_.emplace(std::move(claim)), kPlayerTag, stream);
  SendTake(claim, ++last_tag_, stream);
  claims_.emplace(last_tag_, std::move(claim));
}

void SeatingPlan::Detach() {
  by_handle_.clear();
  too_late_.clear();
  for (const auto& [tag, seat] : seats_) seat->Detach();
}

void SeatingPlan::Retake(PlayStream& stream) {
  unanswered_takes_ = 0;
  if (player_) SendTake(*player_, kPlayerTag, stream);
  for (const auto& [tag, claim] : claims_) SendTake(claim, tag, stream);
  for (const auto& [tag, seat] : seats_) {
    if (seat->adrift() && !seat->claim().token.empty()) SendTake(seat->claim(), tag, stream);
  }
}

RemoteSeat* SeatingPlan::Find(uint32_t handle) const {
  const auto found = by_handle_.find(handle);
  return found == by_handle_.end() ? nullptr : found->second;
}

absl::StatusOr<RemoteSeat*> SeatingPlan::Route(const v1::Notice& notice) {
  if (notice.has_seated()) return Seat(notice);
  if (const v1::Receipt& receipt = notice.receipt(); receipt.tag() != 0) {
    --unanswered_takes_;
    if (receipt.verdict() == v1::VERDICT_ACCEPTED) return nullptr;
    // A match that was deleted meanwhile stays adrift, and the session asks after it.
    if (receipt.verdict() == v1::VERDICT_MATCH_OVER && seats_.contains(receipt.tag()))
      return nullptr;
    return absl::FailedPreconditionError("cannot take a seat: " + OnOneLine(receipt.message()));
  }
  if (notice.has_unseated() && notice.handle() == 0) {
    return absl::AbortedError(OnOneLine(notice.unseated().reason()));
  }
  RemoteSeat* seat = Find(notice.handle());
  if (!notice.has_ended()) return seat;
  by_handle_.erase(notice.handle());
  if (auto late = too_late_.extract(notice.handle())) {
    auto& [tag, departure] = late.mapped();
    claims_.erase(tag);
    departure.told = notice.ended();
    departures_.push_back(std::move(departure));
  }
  return seat;
}

// A seat that is new gets a tag and a claim.
uint64_t SeatingPlan::TagOfGiven(const v1::Seated& seated) {
  std::vector<uint64_t>& tags = given_[seated.match_id()];
  for (const uint64_t tag : tags) {
    if (std::cmp_equal(seats_.at(tag)->seat(), seated.seat())) return tag;
  }
  claims_.emplace(++last_tag_, tags.empty() ? *player_ : seats_.at(tags[0])->claim());
  if (tags.empty()) ++player_->match_index;
  return tags.emplace_back(last_tag_);
}

absl::StatusOr<RemoteSeat*> SeatingPlan::Seat(const v1::Notice& notice) {
  const v1::Seated& seated = notice.seated();
  const bool given = seated.tag() == kPlayerTag && player_;
  if (!given) --unanswered_takes_;
  const uint64_t tag = given ? TagOfGiven(seated) : seated.tag();
  if (const auto known = seats_.find(tag); known != seats_.end()) {
    return by_handle_[notice.handle()] = known->second.get();
  }
  const auto claim = claims_.find(tag);
  if (claim == claims_.end())
    return absl::InternalError("the server gave a seat that was not asked for");
  std::unique_ptr<Schema>& schema = schemas_[seated.schema_key()];
  if (schema == nullptr && seated.has_schema()) {
    schema = std::make_unique<Schema>(Read(seated.schema()));
  }
  if (schema == nullptr) {
    // The match had already ended, so there is no view to give a controller.
    too_late_[notice.handle()] = {
        tag, {seated.match_id(), claim->second.seed, claim->second.match_index, seated.game()}};
    return nullptr;
  }
  auto seat =
      std::make_unique<RemoteSeat>(tag, std::move(claim->second), notice, *schema,
                                   [this, tag](const v1::Ask& ask) { return ask_(tag, ask); });
  claims_.erase(claim);
  by_handle_[notice.handle()] = seat.get();
  seats_.emplace(tag, std::move(seat));
  return nullptr;
}

void SeatingPlan::Dismiss(RemoteSeat& seat) {
  const auto owned = seats_.extract(seat.tag());
  if (const auto tags = given_.find(seat.match_id()); tags != given_.end()) {
    std::erase(tags->second, seat.tag());
    if (!tags->second.empty()) return;
    given_.erase(tags);
  }
  departures_.push_back(std::move(seat).Depart());
}

void SeatingPlan::CancelAll() const {
  for (const auto& [tag, seat] : seats_) seat->Cancel();
}

std::vector<RemoteSeat*> SeatingPlan::Adrift() const {
  std::vector<RemoteSeat*> adrift;
  for (const auto& [tag, seat] : seats_) {
    if (seat->adrift()) adrift.push_back(seat.get());
  }
  return adrift;
}

}  // namespace odeon::sdk
