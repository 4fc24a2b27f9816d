#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "odeon/services/training/plan.h"

namespace odeon::training {

// Rows as they are made, one after another. A message has them field by field.
class RowList {
 public:
  struct Head {
    uint32_t environment = 0;
    uint32_t episode = 0;
    float reward = 0;
    float returned = 0;
    uint16_t seat = 0;
    uint8_t policy = 0;
    uint8_t opponent = 0;
    uint8_t standing = 0;
  };

  // Where a row's tensor and mask go. They are 0, and good until the next row.
  struct Room {
    char* flags;
    char* numbers;
    char* mask;
  };

  size_t size() const { return heads_.size(); }

  Room Add(const Plan& plan, const Head& head);
  // Drops all but the first rows.
  void Keep(const Plan& plan, size_t count);
  // Appends `count` rows, from `first` on.
  void AppendTo(const Plan& plan, size_t first, size_t count, v1::Rows& message) const;

 private:
  std::vector<Head> heads_;
  std::string flags_;
  std::string numbers_;
  std::string masks_;
};

}  // namespace odeon::training
