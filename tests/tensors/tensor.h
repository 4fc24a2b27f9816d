#pragma once

#include <odeon/game.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "odeon/engine/view.h"
#include "odeon/v1/training.pb.h"

namespace odeon::tensors {

// A game that is declared on the spot. It gets the action "wait", which is always legal.
std::shared_ptr<const Game> GameOf(const std::function<void(GameBuilder&)>& declare);

// Throws if there is none of that name.
const v1::Block& BlockOf(const v1::Layout& layout, const std::string& name);

// A view as the encoder gives it, unpacked.
class Tensor {
 public:
  Tensor(const Game& game, const View& view, int seat, const std::vector<int32_t>& picks = {},
         uint32_t window = 0);

  const v1::Layout& layout() const { return layout_; }
  const std::vector<float>& values() const { return values_; }
  // A whole block.
  std::vector<float> operator[](const std::string& name) const;
  // One class of a block on the map: a line for each row, with "#" for what is not 0.
  std::vector<std::string> Plane(const std::string& name, int index = 0) const;

 private:
  v1::Layout layout_;
  std::vector<float> values_;
};

}  // namespace odeon::tensors
