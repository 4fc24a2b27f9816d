#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

namespace odeon::hosting {

// A queue between threads. Once closed it drops what is put in, and gives out what it still holds.
template <class Item>
class Mailbox {
 public:
  void Put(Item item) {
    {
      const std::scoped_lock lock(mutex_);
      if (closed_) return;
      items_.push_back(std::move(item));
    }
    filled_.notify_one();
  }

  void Close() {
    {
      const std::scoped_lock lock(mutex_);
      closed_ = true;
    }
    filled_.notify_all();
  }

  // Waits for an item. Nothing once the mailbox is closed and empty.
  std::optional<Item> Take() {
    std::unique_lock lock(mutex_);
    filled_.wait(lock, [&] { return closed_ || !items_.empty(); });
    if (items_.empty()) return std::nullopt;
    std::optional<Item> item(std::move(items_.front()));
    items_.pop_front();
    return item;
  }

  // Until there is an item or it is closed, or at most `limit` if that is given.
  void Wait(std::optional<std::chrono::microseconds> limit) {
    std::unique_lock lock(mutex_);
    const auto ready = [&] { return closed_ || !items_.empty(); };
    if (limit) {
      filled_.wait_for(lock, *limit, ready);
    } else {
      filled_.wait(lock, ready);
    }
  }

  // Moves all into `items`, which is empty. False once no more can come.
  bool TakeAll(std::deque<Item>& items) {
    const std::scoped_lock lock(mutex_);
    items.swap(items_);
    return !closed_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable filled_;
  std::deque<Item> items_;
  bool closed_ = false;
};

}  // namespace odeon::hosting
