#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <string>
#include <utility>

#include "odeon/services/runner/budget.h"

namespace odeon::training {

// Whose share of a server's memory a batch uses.
struct Account {
  hosting::Budget& budget;
  std::string name;
};

// A part of the memory budget, held until it is destroyed. It borrows the account.
class Claim {
 public:
  explicit Claim(const Account& account) : account_(&account) {}
  Claim(Claim&& other) noexcept : account_(other.account_), load_(std::exchange(other.load_, {})) {}
  Claim& operator=(Claim&&) = delete;
  ~Claim() { Release(); }

  // A refusal names the limit. The budget forgets an account that has no match, so a claim without
  // one must not outlive one with.
  absl::Status Add(int64_t bytes, int64_t matches = 0) {
    absl::Status status = account_->budget.Admit(account_->name, {matches, bytes});
    if (status.ok()) load_ = {load_.matches + matches, load_.bytes + bytes};
    return status;
  }

  void Release() {
    if (load_.matches == 0 && load_.bytes == 0) return;
    account_->budget.Release(account_->name, std::exchange(load_, {}));
  }

  int64_t bytes() const { return load_.bytes; }

 private:
  const Account* account_;
  hosting::Budget::Load load_;
};

}  // namespace odeon::training
