#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "odeon/engine/view.h"
#include "odeon/services/training/tensors/picks.h"
#include "odeon/services/training/tensors/placement.h"
#include "odeon/v1/training.pb.h"

namespace odeon::tensors {

// Turns a seat's view into a tensor. It never sees a state, so a tensor tells no more than the view
// does. Immutable, and safe to share between threads.
class Encoder {
 public:
  // `layout` is from LayoutOf. Neither is borrowed.
  Encoder(const Schema& schema, const v1::Layout& layout);

  size_t flag_bytes() const { return (flags_ + 7) / 8; }
  size_t number_bytes() const { return numbers_ * sizeof(float); }

  // Overwrites that many bytes of `flags` and of `numbers`, as Rows holds them; they need no
  // alignment. `cells` are the seat's view, by rising address. `picks` are the legal ones that it
  // has made towards a move, if any.
  void Encode(int seat, std::span<const Cell> cells, std::span<const int32_t> picks, char* flags,
              char* numbers) const;

 private:
  // A block, with what the schema says of its attribute.
  struct Part {
    v1::Block block;
    AttributeSchema attribute;
    int rows = 0;
    double unit = 1;   // Of a cell's value.
    double scale = 1;  // Takes a number's greatest size to 1.
  };
  class Job;

  size_t flags_;
  size_t numbers_;
  int seats_;
  uint32_t terrain_address_;
  std::vector<Part> parts_;
  std::vector<std::vector<Digit>> digits_;  // By action.
  std::optional<Placement> placement_;
};

}  // namespace odeon::tensors
