#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "games/arcade/random/dice.h"
#include "odeon/games/arcade/file/grammar.h"

namespace odeon::arcade {

// What a file says, in words such as "Movement.drag", "object.shape=circle" and "range".
using Features = std::set<std::string>;

inline constexpr std::array kOperators = {
    "+", "-", "*", "/", "%", "<", "<=", "==", "!=", ">", ">=", "and", "or"};
inline constexpr std::array kUnaryFunctions = {"-",     "not",  "abs", "sign", "floor",
                                               "round", "sqrt", "sin", "cos"};
inline constexpr std::array kBinaryFunctions = {"min", "max", "random"};

// What a formula can read at one place in a file.
struct Vocabulary {
  std::vector<std::string> numbers = {"score", "level", "time", "dt", "pointer.x", "pointer.y"};
  std::vector<std::string> tags;     // Of active objects.
  std::vector<std::string> objects;  // "self", "other" and rules' variables.
};

// Writes numbers and quantities as JSON, and notes their forms. It borrows all that it is given.
class QuantityWriter {
 public:
  QuantityWriter(Dice& dice, const Vocabulary& words, Features& features)
      : dice_(dice), words_(words), features_(features) {}

  // Mostly from `least` to `most`, and now and then one of the field's own bounds.
  std::string Number(const FieldRule& field, double least, double most);
  // A number, a word, a formula or a range.
  std::string Quantity(const FieldRule& field);

 private:
  std::string Scalar(const FieldRule& field);
  std::string Formula(int depth);
  std::string Term();
  std::string Noted(std::string sign);

  Dice& dice_;
  const Vocabulary& words_;
  Features& features_;
};

}  // namespace odeon::arcade
