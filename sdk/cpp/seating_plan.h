#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/sdk/cpp/play_stream.h"
#include "odeon/sdk/cpp/remote_seat.h"

namespace odeon::sdk {

// The seats that a session has or has asked for, and which of them each notice is about. It
// outlasts the session's streams. One lock guards it.
class SeatingPlan {
 public:
  using Asker = std::function<std::vector<ValueRun>(uint64_t tag, const v1::Ask&)>;

  explicit SeatingPlan(Asker ask) : ask_(std::move(ask)) {}

  // A claim without a token is for all the seats of the stream's player.
  void Take(Claim claim, PlayStream& stream);
  // The stream has gone.
  void Detach();
  void Retake(PlayStream& stream);

  // The seat that is to hear this notice, or null if the plan has dealt with it.
  absl::StatusOr<RemoteSeat*> Route(const v1::Notice& notice);
  RemoteSeat* Find(uint32_t handle) const;
  RemoteSeat& At(uint64_t tag) const { return *seats_.at(tag); }
  // For a seat that is done. Of a player's seats in one match, the last departs for all.
  void Dismiss(RemoteSeat& seat);
  void CancelAll() const;

  // The seats that have not come back on this stream.
  std::vector<RemoteSeat*> Adrift() const;
  bool awaits_answers() const { return unanswered_takes_ > 0; }
  size_t size() const { return seats_.size(); }
  std::vector<Departure>& departures() { return departures_; }

 private:
  static constexpr uint64_t kPlayerTag = ~uint64_t{0};

  void SendTake(const Claim& claim, uint64_t tag, PlayStream& stream);
  absl::StatusOr<RemoteSeat*> Seat(const v1::Notice& notice);
  uint64_t TagOfGiven(const v1::Seated& seated);

  Asker ask_;
  uint64_t last_tag_ = 0;
  absl::flat_hash_map<uint64_t, Claim> claims_;                       // By tag, until seated.
  absl::flat_hash_map<uint64_t, std::unique_ptr<Schema>> schemas_;    // By key.
  absl::flat_hash_map<uint64_t, std::unique_ptr<RemoteSeat>> seats_;  // By tag.
  absl::flat_hash_map<uint32_t, RemoteSeat*> by_handle_;              // Until `ended`.
  // By handle: claims whose match had ended, between `seated` and `ended`.
  absl::flat_hash_map<uint32_t, std::pair<uint64_t, Departure>> too_late_;
  int64_t unanswered_takes_ = 0;

  std::optional<Claim> player_;  // For the next match that the player is given.
  absl::flat_hash_map<std::string, std::vector<uint64_t>> given_;  // Tags, by match.
  std::vector<Departure> departures_;
};

}  // namespace odeon::sdk
