#pragma once

#include <string>

#include "odeon/storage/postgres/connection.h"

namespace odeon::postgres {

// Brings the schema `odeon` to this program's version, inside the caller's transaction, and gives
// the store's secret. Of several that call it at once, one does the work and the others wait.
std::string Migrate(Connection& connection);

}  // namespace odeon::postgres
