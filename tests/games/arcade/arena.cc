#include "games/arcade/arena.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "odeon/games/arcade/game_file.h"

namespace odeon::arcade {

std::string FileOf(const std::string& objects, const std::string& keys) {
  const bool has_rates = keys.find("\"rates\"") != std::string::npos;
  return fmt::format(R"({{"name": "test", {}{}"objects": [{}]}})",
                     has_rates ? "" : R"("rates": {"frames": 8}, )",
                     keys.empty() ? "" : keys + ", ", objects);
}

std::shared_ptr<const Game> GameOf(const std::string& file, const Settings& settings,
                                   std::optional<GivenWorld> world) {
  const GameFile read = ReadGameFile(file);
  if (!read.game) throw std::runtime_error(read.mistakes[0].path + ": " + read.mistakes[0].problem);
  const auto game = BuildGame(*read.game, settings, std::move(world));
  if (!game.ok()) throw std::runtime_error(std::string(game.status().message()));
  return *game;
}

Arena::Arena(std::shared_ptr<const Game> game, uint64_t seed) : Table(std::move(game), seed) {
  if (phase() == Phase::kAwaitingWorld) Step();
}

Arena& Arena::Run(int steps, const std::vector<std::string>& moves) {
  for (int step = 0; step < steps; ++step) {
    if (over()) throw std::runtime_error("the match is over");
    std::map<int, std::string> all;
    for (int seat = 0; seat < game().schema().seats(); ++seat) {
      if (!game().CanAct(state(), seat)) continue;
      all[seat] = step == 0 && seat < std::ssize(moves) ? moves[seat] : "hold";
    }
    Play(all);
  }
  return *this;
}

std::vector<double> Arena::All(const std::string& name) const {
  const Schema& schema = game().schema();
  for (const AttributeSchema& attribute : schema.attributes) {
    const std::string owner = attribute.kind == 0 ? "" : schema.kinds[attribute.kind].name + ".";
    if (owner + attribute.name != name) continue;
    std::vector<double> values;
    for (const int row : view(0).Rows(attribute.kind)) {
      values.push_back(std::ldexp(static_cast<double>(view(0).Get(attribute, row).value()),
                                  -attribute.domain.fraction_bits));
    }
    return values;
  }
  throw std::runtime_error("there is no " + name);
}

double Arena::operator[](const std::string& name) const {
  const std::vector<double> values = All(name);
  if (values.size() != 1) throw std::runtime_error(fmt::format("{} have {}", values.size(), name));
  return values[0];
}

std::vector<double> Arena::Trace(const std::string& name, int steps) {
  std::vector<double> values;
  while (std::ssize(values) < steps) values.push_back(Run(1)[name]);
  return values;
}

}  // namespace odeon::arcade
