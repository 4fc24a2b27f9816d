#pragma once

#include <memory>

#include "odeon/services/cluster/node.h"
#include "odeon/services/tournaments/organiser.h"

namespace odeon::cluster {

// Takes each call about a tournament to the shard that conducts it. It borrows the node.
std::unique_ptr<tournaments::Organiser> MakeTournamentRouter(Node& node);

}  // namespace odeon::cluster
