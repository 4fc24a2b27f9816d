#pragma once

#include "odeon/services/players/players.h"
#include "odeon/services/runner/runner.h"
#include "odeon/services/tournaments/presence.h"
#include "odeon/storage/store.h"

namespace odeon::tournaments {

// What tournaments borrow of their server.
struct Grounds {
  Store& store;
  hosting::GameCache& games;
  hosting::Runner& runner;
  const hosting::Players& players;
  const Presence& presence;
  hosting::Budget& budget;
  hosting::LiveDeals& deals;
  const hosting::Limits& limits;
};

}  // namespace odeon::tournaments
