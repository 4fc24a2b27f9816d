#include "odeon/services/cluster/leg.h"

namespace odeon::cluster {

Opening OpeningFor(const Caller& caller) {
  Opening opening;
  node::v1::Caller& message = *opening.mutable_caller();
  message.set_role(static_cast<uint32_t>(caller.role));
  message.set_player(caller.player);
  message.set_account(caller.account);
  if (caller.seat) {
    message.set_match_id(caller.seat->match.text());
    message.set_seat(caller.seat->seat);
  }
  return opening;
}

Caller CallerOf(const Opening& opening) {
  const node::v1::Caller& message = opening.caller();
  Caller caller{.role = static_cast<Caller::Role>(message.role()),
                .player = message.player(),
                .account = message.account()};
  if (const std::optional<MatchId> match = MatchId::FromText(message.match_id())) {
    caller.seat = {*match, message.seat()};
  }
  return caller;
}

absl::Status Moving() {
  return absl::UnavailableError("what this is about is moving to another node; try again");
}

absl::Status Unanswered() {
  return absl::UnavailableError("the node that has what this is about does not answer; try again");
}

}  // namespace odeon::cluster
