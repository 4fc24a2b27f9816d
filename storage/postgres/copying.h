#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace odeon::postgres {

// Copies a SQLite store, which no server has open, into a database that no server has used. It
// reads every row back and compares, and keeps all or nothing. Gives the number of rows by table.
absl::StatusOr<std::map<std::string, int64_t>> CopyFromSqlite(const std::filesystem::path& file,
                                                              const std::string& url);

}  // namespace odeon::postgres
