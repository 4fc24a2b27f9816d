#pragma once

#include <memory>

#include "odeon/services/cluster/hall.h"
#include "odeon/services/players/players.h"
#include "odeon/services/server/server.h"
#include "odeon/services/tournaments/organiser.h"
#include "odeon/services/worlds/library.h"

namespace odeon::postgres {
class Database;
}  // namespace odeon::postgres

namespace odeon::hosting {

// Where a server's matches and tournaments run: all in this process, or on any of several nodes.
class Venue {
 public:
  // It borrows all of these.
  struct Parts {
    Store& store;
    cluster::Hall::Grounds hall;
    Players& players;
    WorldLibrary& worlds;
    WorldCache& world_cache;
    int workers = 1;
  };

  virtual ~Venue() = default;

  virtual LiveDeals& deals() = 0;

  // Reads the players and worlds, and resumes what is live. The rest needs this to have succeeded.
  virtual absl::Status Start() = 0;
  virtual Host& host() = 0;
  virtual tournaments::Organiser& organiser() = 0;
  // The number that it has leased.
  virtual int shards() const { return 0; }

  // These two may come also without a start. Streams that end between them are the server's doing.
  virtual void BeginStopping() {}
  virtual void Stop() = 0;
};

std::unique_ptr<Venue> MakeLoneVenue(const Venue::Parts& parts);
std::unique_ptr<Venue> MakeSharedVenue(const Venue::Parts& parts,
                                       const std::shared_ptr<postgres::Database>& database,
                                       const NodeOptions& options);

}  // namespace odeon::hosting
