#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/catalogue.h"

namespace odeon::arcade {

inline constexpr size_t kMostFileBytes = size_t{1} << 20U;
// Past this many, a last one says that there are more.
inline constexpr size_t kMostMistakes = 1'000;

struct Mistake {
  // As in "objects[2].components[0].speed"; "line 3, column 7" for text that is no JSON; or empty.
  std::string path;
  // One line of valid UTF-8, of at most a few hundred bytes.
  std::string problem;
};

// A game, or else what is wrong with its file.
struct GameFile {
  std::optional<GameDefinition> game;
  std::vector<Mistake> mistakes;
};

// Reads untrusted text, in a time that follows its size. The game's `source` is the same JSON
// without comments and spaces and with its keys in order. Its version has nine digits, which follow
// from that source alone.
GameFile ReadGameFile(std::string_view text);

// The JSON Schema of game files.
std::string GameFileSchema();

}  // namespace odeon::arcade
