#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <ostream>
#include <string>

#include "odeon/storage/store.h"

namespace odeon {

// Where one test's store keeps its data. It starts empty, and destroying it removes the data.
class StorePlace {
 public:
  virtual ~StorePlace() = default;

  // Called again, as after a restart, once the last store is destroyed.
  virtual absl::StatusOr<std::unique_ptr<Store>> Open() = 0;
};

struct StoreKind {
  std::string name;
  std::function<std::unique_ptr<StorePlace>()> make_place;

  friend void PrintTo(const StoreKind& kind, std::ostream* out) { *out << kind.name; }
};

// What store.h promises. To hold an implementation to it, link store_contract*.cc and write
//
//   INSTANTIATE_TEST_SUITE_P(Name, StoreContract, testing::Values(StoreKind{...}));
class StoreContract : public testing::TestWithParam<StoreKind> {
 protected:
  void SetUp() override { Restart(); }
  void Restart();

  Store& store() { return *store_; }

 private:
  std::unique_ptr<StorePlace> place_ = GetParam().make_place();
  std::unique_ptr<Store> store_;
};

}  // namespace odeon
