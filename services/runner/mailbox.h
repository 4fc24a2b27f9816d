#pragma once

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

  // These wait for an item, and give nothing or false once the mailbox is closed and empty.

  std::optional<Item> Take() {
    std::unique_lock lock(mutex_);
    filled_.wait(lock, [&] { return closed_ || !items_.empty(); });
    if (items_.empty()) return std::nullopt;
    std::optional<Item> item(std::move(items_.front()));
    items_.pop_front();
    return item;
  }

  // `items` is empty.
  bool TakeAll(std::deque<Item>& items) {
    std::unique_lock lock(mutex_);
    filled_.wait(lock, [&] { return closed_ || !items_.empty(); });
    items.swap(items_);
    return !items.empty();
  }

 private:
  std::mutex mutex_;
  std::condition_variable filled_;
  std::deque<Item> items_;
  bool closed_ = false;
};

}  // namespace odeon::hosting
