#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "games/table.h"

namespace odeon::arcade {

// A file of these objects and other keys. Unless those say otherwise, the arena is 320 by 240, and
// a step is an eighth of a second, which binary fractions hold exactly.
std::string FileOf(const std::string& objects, const std::string& keys = "");

// Throws if the file has mistakes, or its game cannot be built.
std::shared_ptr<const Game> GameOf(const std::string& file, const Settings& settings = {},
                                   std::optional<GivenWorld> world = {});

// A match, as its first seat sees it.
class Arena : public Table {
 public:
  explicit Arena(const std::string& objects, const std::string& keys = "", uint64_t seed = 0)
      : Arena(GameOf(FileOf(objects, keys)), seed) {}
  explicit Arena(std::shared_ptr<const Game> game, uint64_t seed = 0);

  // Seats make these moves in the first step, and otherwise hold.
  Arena& Run(int steps, const std::vector<std::string>& moves = {});

  // Of each of a kind, as in "ball.x" or "seat.score"; or of the scene, as in "level".
  std::vector<double> All(const std::string& name) const;
  // Throws unless there is exactly one.
  double operator[](const std::string& name) const;
  int Count(const std::string& kind) const { return static_cast<int>(All(kind + ".id").size()); }
  // After each of that many more steps.
  std::vector<double> Trace(const std::string& name, int steps);
};

}  // namespace odeon::arcade
