#include "odeon/services/players/players.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "odeon/engine/nearest.h"
#include "odeon/services/players/tokens.h"
#include "odeon/services/runner/instant.h"
#include "odeon/services/runner/paging.h"

namespace odeon::hosting {
namespace {

absl::Status CheckName(const std::string& name, const Limits& limits) {
  if (name.empty()) return absl::InvalidArgumentError("a player needs a name");
  if (std::ssize(name) > limits.name_bytes) {
    return absl::InvalidArgumentError(
        fmt::format("the name is over the limit of {} bytes", limits.name_bytes));
  }
  if (absl::StripAsciiWhitespace(name) != name || std::ranges::any_of(name, absl::ascii_iscntrl)) {
    return absl::InvalidArgumentError(
        "a name holds no control character, and neither begins nor ends with a space");
  }
  return absl::OkStatus();
}

void Write(const PlayerRecord& record, v1::Player& message) {
  message.set_name(record.name);
  *message.mutable_create_time() =
      google::protobuf::util::TimeUtil::MillisecondsToTimestamp(record.created_unix_ms);
  message.set_revoked(record.token_hash.empty());
}

}  // namespace

absl::Status Players::Load() {
  const uint64_t loads = ++loads_;
  const absl::StatusOr<std::vector<PlayerRecord>> records = store_.Players();
  if (!records.ok()) return records.status();
  for (const PlayerRecord& record : *records) Keep(record, loads);
  return absl::OkStatus();
}

void Players::Keep(const PlayerRecord& record, uint64_t loads) {
  std::unique_lock lock(mutex_);
  // That may have found a later change by another node, such as the revocation of this token.
  if (loads != loads_) return;
  Entry& entry = by_name_[record.name];
  if (entry.record == record) return;
  Entry earlier = std::exchange(entry, {record});
  by_hash_.erase(earlier.record.token_hash);
  if (!record.token_hash.empty()) by_hash_[record.token_hash] = &entry;
  lock.unlock();
  earlier.revocation.request_stop();
}

absl::Status Players::Save(const PlayerRecord& record, v1::Player& message) {
  const uint64_t loads = loads_;
  if (absl::Status status = store_.SavePlayer(record); !status.ok()) return status;
  Keep(record, loads);
  Write(record, message);
  return absl::OkStatus();
}

absl::StatusOr<PlayerRecord> Players::Find(const std::string& name) const {
  std::vector<std::string> names;
  {
    const std::scoped_lock lock(mutex_);
    const auto found = by_name_.find(name);
    if (found != by_name_.end()) return found->second.record;
    for (const auto& entry : by_name_) names.push_back(entry.first);
  }
  const std::vector<std::string> near = Nearest(name, names);
  return absl::NotFoundError(near.empty() ? "there is no player " + Quoted(name)
                                          : UnknownName("player", name, near));
}

absl::Status Players::Create(const v1::AddPlayerRequest& request, v1::AddPlayerResponse& response) {
  if (absl::Status status = CheckName(request.name(), limits_); !status.ok()) return status;
  const std::scoped_lock lock(change_mutex_);
  std::unique_lock reading(mutex_);
  const auto known = by_name_.find(request.name());
  PlayerRecord record = known == by_name_.end() ? PlayerRecord{request.name(), UnixMillisNow()}
                                                : known->second.record;
  reading.unlock();
  response.set_token(NewPlayerToken());
  record.token_hash = HashOfToken(response.token());
  // The store decides, since another node may be adding the same name.
  absl::Status saved = Save(record, *response.mutable_player());
  if (!absl::IsAlreadyExists(saved)) return saved;
  return absl::AlreadyExistsError(fmt::format(
      "the player {} exists; for a new token, revoke it and add it again", Quoted(record.name)));
}

absl::Status Players::List(const v1::ListPlayersRequest& request,
                           v1::ListPlayersResponse& response) {
  const absl::StatusOr<int> size = PageSize(request.page_size());
  if (!size.ok()) return size.status();
  const std::scoped_lock lock(mutex_);
  if (!request.page_token().empty() && !by_name_.contains(request.page_token())) {
    return BadPageToken();
  }
  for (auto each = by_name_.upper_bound(request.page_token()); each != by_name_.end(); ++each) {
    if (response.players_size() == *size) {
      response.set_next_page_token(response.players().rbegin()->name());
      break;
    }
    Write(each->second.record, *response.add_players());
  }
  return absl::OkStatus();
}

absl::Status Players::Revoke(const v1::RevokePlayerRequest& request,
                             v1::RevokePlayerResponse& response) {
  const std::scoped_lock lock(change_mutex_);
  absl::StatusOr<PlayerRecord> record = Find(request.name());
  if (!record.ok()) return record.status();
  record->token_hash.clear();
  return Save(*record, *response.mutable_player());
}

std::optional<Players::Holder> Players::HolderOf(std::string_view token) const {
  const std::string hash = HashOfToken(token);
  const std::scoped_lock lock(mutex_);
  const auto found = by_hash_.find(hash);
  if (found == by_hash_.end()) return std::nullopt;
  return Holder{found->second->record.name, found->second->revocation.get_token()};
}

absl::Status Players::CheckActive(const std::string& name) const {
  const absl::StatusOr<PlayerRecord> record = Find(name);
  if (!record.ok() || !record->token_hash.empty()) return record.status();
  return absl::FailedPreconditionError(fmt::format("the player {} is revoked", Quoted(name)));
}

}  // namespace odeon::hosting
