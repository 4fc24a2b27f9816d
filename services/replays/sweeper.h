#pragma once

#include <thread>

#include "odeon/storage/store.h"

namespace odeon::hosting {

// Holds a store to a retention, on a thread of its own, for as long as it lives.
class Sweeper {
 public:
  Sweeper(Store& store, Retention retention);

 private:
  std::jthread thread_;
};

}  // namespace odeon::hosting
