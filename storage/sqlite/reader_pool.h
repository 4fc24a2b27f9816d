#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "odeon/storage/sqlite/connection.h"

namespace odeon::sqlite {

// Read-only connections to one file, opened as they are needed so that no reader waits for another.
// Safe on any thread.
class ReaderPool {
 public:
  explicit ReaderPool(std::filesystem::path file) : file_(std::move(file)) {}

  // Returns `read(connection)`. If that throws, the connection is closed instead of used again.
  template <class Function>
  auto With(const Function& read) {
    std::unique_ptr<Connection> connection = Take();
    auto result = read(*connection);
    GiveBack(std::move(connection));
    return result;
  }

 private:
  std::unique_ptr<Connection> Take();
  void GiveBack(std::unique_ptr<Connection> connection);

  const std::filesystem::path file_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace odeon::sqlite
