#include "odeon/services/runner/order.h"

#include <sodium.h>

#include <cstring>
#include <utility>

#include "odeon/services/runner/instant.h"

namespace odeon::hosting {

Order Order::Of(const v1::CreateMatchesRequest& request, const Caller& caller,
                std::shared_ptr<const Fixture> fixture) {
  Order order{.fixture = std::move(fixture),
              .count = CountOf(request),
              .request = KeyOf(request, caller),
              .unix_ms = UnixMillisNow()};
  std::memcpy(&order.noise, RandomSeed().data(), sizeof order.noise);
  for (std::vector<Seed>* secrets : {&order.seeds, &order.salts}) {
    secrets->resize(order.count);
    randombytes_buf(secrets->data(), order.count * sizeof(Seed));
  }
  for (uint32_t i = 0; request.has_seed() && i < order.count; ++i) {
    order.seeds[i] =
        SeedOfDeal(request.seed(), order.fixture->start.game(), request.first_index() + i);
  }
  return order;
}

void Order::WriteCreated(const SeatTokens& tokens, const MatchId& first,
                         v1::CreateMatchesResponse& response) const {
  const auto& players = fixture->start.players();
  for (uint32_t i = 0; i < count; ++i) {
    const MatchId id = first.Plus(i);
    v1::CreatedMatch& match = *response.add_matches();
    match.set_id(id.text());
    for (int seat = 0; seat < fixture->seats(); ++seat) {
      const bool open = (players.empty() || players[seat].empty()) && !fixture->HasBot(seat);
      match.add_seat_tokens(open ? tokens.Issue({id, static_cast<uint32_t>(seat)}) : "");
    }
  }
}

}  // namespace odeon::hosting
