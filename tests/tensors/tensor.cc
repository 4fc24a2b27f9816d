#include "tensors/tensor.h"

#include <cstring>
#include <stdexcept>

#include "odeon/engine/catalogue.h"
#include "odeon/services/training/tensors/encoder.h"
#include "odeon/services/training/tensors/layout.h"

namespace odeon::tensors {

std::shared_ptr<const Game> GameOf(const std::function<void(GameBuilder&)>& declare) {
  const auto with_action = [&](GameBuilder& game) {
    declare(game);
    game.Action("wait").When([](const State&, Actor) { return true; }).Then();
  };
  return BuildGame({.name = "probe", .summary = "For a test.", .declare = with_action}).value();
}

const v1::Block& BlockOf(const v1::Layout& layout, const std::string& name) {
  for (const v1::Block& block : layout.blocks()) {
    if (block.name() == name) return block;
  }
  throw std::out_of_range("no block: " + name);
}

Tensor::Tensor(const Game& game, const View& view, int seat, const std::vector<int32_t>& picks,
               uint32_t window)
    : layout_(LayoutOf(game, window).value()), values_(layout_.flags() + layout_.numbers()) {
  const Encoder encoder(game.schema(), layout_);
  // Dirty, since the encoder must overwrite them.
  std::vector<char> flags(encoder.flag_bytes(), '\x55');
  std::vector<char> numbers(encoder.number_bytes(), '\x55');
  encoder.Encode(seat, view.cells(), picks, flags.data(), numbers.data());
  for (size_t i = 0; i < layout_.flags(); ++i) {
    values_[i] = static_cast<float>((flags[i / 8] >> (i % 8)) & 1);
  }
  for (size_t i = 0; i < layout_.numbers(); ++i) {
    std::memcpy(&values_[layout_.flags() + i], &numbers[i * sizeof(float)], sizeof(float));
  }
}

std::vector<float> Tensor::operator[](const std::string& name) const {
  const v1::Block& block = BlockOf(layout_, name);
  const auto first = values_.begin() + block.offset();
  return {first, first + block.classes() * block.length() * block.places()};
}

std::vector<std::string> Tensor::Plane(const std::string& name, int index) const {
  const std::vector<float> values = (*this)[name];
  auto value = values.begin() + index * BlockOf(layout_, name).places();
  std::vector<std::string> lines(layout_.map().height(), std::string(layout_.map().width(), '.'));
  for (std::string& line : lines) {
    for (char& cell : line) cell = *value++ != 0 ? '#' : '.';
  }
  return lines;
}

}  // namespace odeon::tensors
