#pragma once

#include <absl/status/status.h>

#include <filesystem>
#include <functional>
#include <string_view>

namespace odeon::sqlite {

// As Store::Backup, by way of a file beside the database. One at a time. Like Connection, it throws
// when SQLite fails.
absl::Status Backup(const std::filesystem::path& file,
                    const std::function<bool(std::string_view)>& write);

// Removes what a backup that was killed has left.
void ClearBackup(const std::filesystem::path& file);

}  // namespace odeon::sqlite
