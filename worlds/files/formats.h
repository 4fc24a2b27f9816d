#pragma once

// The reader of each format. All throw WorldError.

#include <string_view>

#include "odeon/worlds/files/document.h"
#include "odeon/worlds/files/reading.h"

namespace odeon::world_files {

inline constexpr std::string_view kUnknownFormat =
    "this is in no known format: a Tiled or MovingAI map, Sokoban levels, GraphML or an edge list";

bool LooksLikeMovingAi(std::string_view text);
bool LooksLikeScenario(std::string_view text);
WorldParts ReadMovingAi(const TextFile& file, Reading& reading);

bool LooksLikeSokoban(std::string_view text);
Levels ReadSokoban(const TextFile& file, Reading& reading);
Levels ReadSokobanXml(const Document& document, Reading& reading);

WorldParts ReadTiledMap(Document& document, Reading& reading);

Levels ReadGraphMl(const Document& document, Reading& reading);

bool LooksLikeEdgeList(std::string_view text);
WorldParts ReadEdgeList(const TextFile& file, Reading& reading);

}  // namespace odeon::world_files
