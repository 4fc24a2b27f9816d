#include "odeon/services/server/gate.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <arpa/inet.h>
#include <fmt/core.h>

#include <utility>

#include "odeon/services/players/tokens.h"

namespace odeon::hosting {
namespace {

using Role = Caller::Role;

// What gRPC and a worker hold for a call that is idle.
constexpr int64_t kCallBytes = 24 * kKiB;

constexpr const char* kKeyHeader = "odeon-inside-key";
constexpr const char* kPeerHeader = "odeon-inside-peer";

std::string HeaderOf(const grpc::ServerContextBase& context, const char* name) {
  const auto header = context.client_metadata().find(name);
  if (header == context.client_metadata().end()) return "";
  return {header->second.data(), header->second.size()};
}

}  // namespace

std::string AccountAt(std::string_view peer) {
  std::string host(peer.substr(0, peer.rfind(':')));
  if (!host.starts_with("ipv6:")) return host;
  host = absl::StrReplaceAll(host, {{"ipv6:", ""}, {"%5B", ""}, {"%5D", ""}, {"[", ""}, {"]", ""}});
  in6_addr address{};
  if (inet_pton(AF_INET6, host.substr(0, host.find('%')).c_str(), &address) != 1) return host;
  // One subscriber usually has a whole /64.
  return "ipv6:" + absl::BytesToHexString({reinterpret_cast<const char*>(address.s6_addr), 8});
}

Gate::Pass::Pass(Gate& gate, Caller caller, std::stop_token revoked, bool stream)
    : gate_(gate), caller_(std::move(caller)), revoked_(std::move(revoked)), stream_(stream) {
  const Limits& limits = gate_.parts_.limits;
  const int64_t most = stream ? limits.streams : limits.calls;
  const char* const what = stream ? "open streams" : "calls at once";
  const std::scoped_lock lock(gate_.mutex_);
  tab_ = &gate_.tabs_[caller_.account];
  const int64_t own = ++tab_->count(stream);
  if (++gate_.all_.count(stream) > most) {
    over_count_ =
        absl::ResourceExhaustedError(fmt::format("this would pass the limit of {} {}", most, what));
  } else if (own > limits.ShareOf(most)) {
    over_count_ = absl::ResourceExhaustedError(
        fmt::format("this would pass one client's share of {} {}", limits.ShareOf(most), what));
  }
}

Gate::Pass::~Pass() {
  Charge(-bytes_);
  const std::scoped_lock lock(gate_.mutex_);
  --gate_.all_.count(stream_);
  if (--tab_->count(stream_) + tab_->count(!stream_) == 0) gate_.tabs_.erase(caller_.account);
}

void Gate::Pass::Charge(int64_t bytes) {
  bytes_ += bytes;
  tab_->bytes += bytes;
  gate_.parts_.budget.Charge(bytes);
}

absl::Status Gate::Pass::CheckMemory() const {
  const Limits& limits = gate_.parts_.limits;
  if (gate_.parts_.budget.exhausted()) {
    return absl::ResourceExhaustedError(fmt::format(
        "this would pass the server's memory budget of {} MiB", limits.memory_bytes / kMiB));
  }
  const int64_t share = limits.BurstBytes() + limits.ShareOf(limits.memory_bytes / 4);
  if (caller_.is_admin() || tab_->bytes <= share) return absl::OkStatus();
  return absl::ResourceExhaustedError(fmt::format(
      "this would pass one client's share of {} MiB for its calls and queues", share / kMiB));
}

Gate::Gate(Parts parts) : parts_(std::move(parts)), inside_key_(NewAdminToken()) {}

std::map<std::string, std::string> Gate::HeadersOnBehalfOf(const std::string& peer) const {
  return {{kKeyHeader, inside_key_}, {kPeerHeader, peer}};
}

std::string Gate::AccountOf(const grpc::ServerContextBase& context) const {
  const std::string key = HeaderOf(context, kKeyHeader);
  const bool inside = !key.empty() && HashOfToken(key) == HashOfToken(inside_key_);
  return AccountAt(inside ? HeaderOf(context, kPeerHeader) : context.peer());
}

absl::StatusOr<Caller> Gate::Identify(const grpc::ServerContextBase& context,
                                      std::stop_token& revoked) const {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return Caller{.account = AccountOf(context)};
  constexpr absl::string_view kScheme = "Bearer ";
  const absl::string_view value(header->second.data(), header->second.size());
  if (!absl::StartsWithIgnoreCase(value, kScheme)) {
    return absl::UnauthenticatedError("the header must be \"authorization: Bearer TOKEN\"");
  }
  const std::string token(absl::StripAsciiWhitespace(value.substr(kScheme.size())));
  // How long two hashes agree tells nothing of the token.
  if (HashOfToken(token) == parts_.admin_token_hash) return Caller{.role = Role::kAdmin};
  if (std::optional<Players::Holder> player = parts_.players.HolderOf(token)) {
    revoked = std::move(player->revoked);
    return Caller{
        .role = Role::kPlayer, .player = player->name, .account = Caller::AccountOf(player->name)};
  }
  if (const std::optional<SeatId> seat = parts_.seat_tokens.Check(token)) {
    return Caller{.role = Role::kSeat, .seat = seat, .account = AccountOf(context)};
  }
  return absl::UnauthenticatedError("the token is not this server's, or has been revoked");
}

absl::Status Gate::Authorise(const Caller& caller, Need need) const {
  if (caller.is_admin()) return absl::OkStatus();
  if (caller.role == Role::kGuest && !parts_.guests) {
    return absl::UnauthenticatedError("this server admits no guests; give a token");
  }
  if (need.access == Access::kAdmin) {
    return absl::PermissionDeniedError("this needs the admin's token");
  }
  if (need.access == Access::kMakers && caller.role != Role::kPlayer &&
      !(parts_.guests && parts_.loopback)) {
    return absl::PermissionDeniedError("this needs a player's or the admin's token");
  }
  if (caller.seat && need.access == Access::kMembers && !parts_.guests &&
      MatchId::FromText(need.match_id) != caller.seat->match) {
    return absl::PermissionDeniedError("a seat's token is good for its own match alone");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Gate::Pass>> Gate::Admit(const grpc::ServerContextBase& context,
                                                        Need need, int64_t bytes) {
  std::stop_token revoked;
  absl::StatusOr<Caller> caller = Identify(context, revoked);
  if (!caller.ok()) return caller.status();
  if (absl::Status status = Authorise(*caller, need); !status.ok()) return status;
  return Count(*std::move(caller), std::move(revoked), need.stream, bytes);
}

absl::StatusOr<std::shared_ptr<Gate::Pass>> Gate::AdmitSocket(std::string_view peer) {
  return Count({.account = AccountAt(peer)}, {}, /*stream=*/true, 0);
}

absl::StatusOr<std::shared_ptr<Gate::Pass>> Gate::Count(Caller caller, std::stop_token revoked,
                                                        bool stream, int64_t bytes) {
  auto pass = std::make_shared<Pass>(*this, std::move(caller), std::move(revoked), stream);
  pass->Charge(kCallBytes + bytes);
  // The admin must get in to put things right.
  if (pass->caller().is_admin()) return pass;
  if (!pass->over_count_.ok()) return pass->over_count_;
  if (absl::Status status = pass->CheckMemory(); !status.ok()) return status;
  return pass;
}

}  // namespace odeon::hosting
