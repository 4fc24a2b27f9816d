#include "odeon/cli/uci/engine_pool.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace odeon::cli::uci {
namespace {

constexpr std::chrono::milliseconds kBorrowInterval(50);

}  // namespace

absl::Status EnginePool::Prepare(int count, const Cancelled& cancelled) {
  std::unique_lock lock(mutex_);
  prepared_ = std::clamp(count, prepared_, capacity_);
  while (count_ < prepared_) {
    ++count_;
    lock.unlock();
    absl::StatusOr<std::unique_ptr<Engine>> engine = StartCounted(cancelled);
    if (!engine.ok()) return engine.status();
    Shelve(*std::move(engine));
    lock.lock();
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Engine>> EnginePool::Borrow(GameKey game,
                                                           const Cancelled& cancelled) {
  if (std::unique_ptr<Engine> own = TakeEngineOf(game)) return own;
  while (!cancelled()) {
    std::unique_lock lock(mutex_);
    if (!fresh_.empty()) {
      std::unique_ptr<Engine> engine = std::move(fresh_.back());
      fresh_.pop_back();
      lock.unlock();
      if (engine->running()) return engine;
      Discard(std::move(engine));
    } else if (count_ < capacity_) {
      ++count_;
      lock.unlock();
      return StartCounted(cancelled);
    } else if (!between_moves_.empty()) {
      auto engine = std::move(between_moves_.extract(between_moves_.begin()).mapped());
      lock.unlock();
      if (engine->NewGame(cancelled).ok()) return engine;
      Discard(std::move(engine));
    } else {
      changed_.wait_for(lock, kBorrowInterval);
    }
  }
  return absl::CancelledError("was not waited for");
}

void EnginePool::Return(GameKey game, std::unique_ptr<Engine> engine) {
  const std::scoped_lock lock(mutex_);
  between_moves_.emplace(game, std::move(engine));
  changed_.notify_one();
}

void EnginePool::Discard(std::unique_ptr<Engine> engine) {
  engine.reset();
  const std::scoped_lock lock(mutex_);
  --count_;
  changed_.notify_one();
}

void EnginePool::EndGame(GameKey game, const Cancelled& cancelled) {
  if (std::unique_ptr<Engine> engine = TakeEngineOf(game)) {
    if (engine->NewGame(cancelled).ok()) {
      Shelve(std::move(engine));
    } else {
      Discard(std::move(engine));
    }
  }
  // The game that needs the engine tries again, and reports the failure.
  if (!cancelled()) Prepare(0, cancelled).IgnoreError();
}

void EnginePool::Forget(GameKey game) {
  if (std::unique_ptr<Engine> engine = TakeEngineOf(game)) Discard(std::move(engine));
}

// For an engine that count_ already includes.
absl::StatusOr<std::unique_ptr<Engine>> EnginePool::StartCounted(const Cancelled& cancelled) {
  absl::StatusOr<std::unique_ptr<Engine>> engine = Engine::Start(setup_, cancelled);
  if (!engine.ok()) Discard(nullptr);
  return engine;
}

std::unique_ptr<Engine> EnginePool::TakeEngineOf(GameKey game) {
  const std::scoped_lock lock(mutex_);
  const auto found = between_moves_.extract(game);
  return found ? std::move(found.mapped()) : nullptr;
}

void EnginePool::Shelve(std::unique_ptr<Engine> engine) {
  const std::scoped_lock lock(mutex_);
  fresh_.push_back(std::move(engine));
  changed_.notify_one();
}

}  // namespace odeon::cli::uci
