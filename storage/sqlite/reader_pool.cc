#include "odeon/storage/sqlite/reader_pool.h"

namespace odeon::sqlite {
namespace {

constexpr size_t kMaxIdle = 8;

}  // namespace

std::unique_ptr<Connection> ReaderPool::Take() {
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    std::unique_ptr<Connection> connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
  }
  auto connection = std::make_unique<Connection>(file_, Connection::Access::kRead);
  // Each commit empties a reader's cache, so a large one would buy little.
  connection->RunScript("PRAGMA cache_size = -256");
  return connection;
}

void ReaderPool::GiveBack(std::unique_ptr<Connection> connection) {
  const std::scoped_lock lock(mutex_);
  if (idle_.size() < kMaxIdle) idle_.push_back(std::move(connection));
}

}  // namespace odeon::sqlite
