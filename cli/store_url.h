#pragma once

#include <string>

#include "odeon/cli/usage.h"
#include "odeon/storage/postgres/connection.h"

namespace odeon::cli {

// Unlike other readers, it does not quote what it refuses, which may hold a password.
inline Reader StoreUrl(std::string& url) {
  return [&url](const std::string& word) { return postgres::CheckUrl(url = word); };
}

}  // namespace odeon::cli
