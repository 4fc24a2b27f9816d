#include "odeon/games/arcade/game_file.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "odeon/games/arcade/file/json_text.h"
#include "odeon/games/arcade/file/read_game.h"
#include "odeon/games/arcade/play/declare.h"

namespace odeon::arcade {
namespace {

GameFile TooLarge() {
  return {.mistakes = {{"", fmt::format("a game's file may have {} bytes", kMostFileBytes)}}};
}

}  // namespace

GameFile ReadGameFile(std::string_view text) {
  if (text.size() > kMostFileBytes) return TooLarge();
  Mistakes mistakes;
  nlohmann::json json;
  if (!ParseJson(text, json, mistakes)) return {.mistakes = std::move(mistakes).Take()};
  const auto game = std::make_shared<const Blueprint>(ReadGame(json, mistakes));
  if (!mistakes.empty()) return {.mistakes = std::move(mistakes).Take()};

  std::string source = json.dump();
  if (source.size() > kMostFileBytes) return TooLarge();  // 1e9 is written out.
  constexpr uint64_t kLeastVersion = 100'000'000;
  const uint64_t hash = XXH3_64bits(source.data(), source.size());
  return {GameDefinition{.name = game->name,
                         .version = static_cast<int>(kLeastVersion + hash % (9 * kLeastVersion)),
                         .summary = game->summary,
                         .declare = [game](GameBuilder& builder) { Declare(*game, builder); },
                         .source = std::move(source)}};
}

}  // namespace odeon::arcade
