#include "odeon/worlds/files/read.h"

#include <memory>
#include <utility>

#include "odeon/worlds/files/formats.h"
#include "odeon/worlds/files/text.h"

namespace odeon {
namespace world_files {
namespace {

Levels Only(WorldParts parts) { return {std::make_shared<const World>(std::move(parts))}; }

std::string_view EndingOf(std::string_view path) {
  if (path.ends_with(".gz") || path.ends_with(".zst")) path = path.substr(0, path.rfind('.'));
  return path.substr(std::min(path.rfind('.'), path.size()));
}

Levels Read(const std::string& path, Reading& reading) {
  TextFile file = reading.Open(path);
  const std::string_view text = Trim(file.text);
  const std::string_view ending = EndingOf(path);
  if (text.empty()) file.Fail(0, "the file is empty");
  if (LooksLikeMovingAi(text)) return Only(ReadMovingAi(file, reading));
  if (LooksLikeScenario(text) || IsAnyOf(ending, {".scen"})) {
    file.Fail(0, "this is a MovingAI scenario, and not a map: give the .map file that it names");
  }
  const bool named_edges = IsAnyOf(ending, {".edgelist", ".edges", ".csv", ".tsv"});
  if (LooksLikeSokoban(text) && !(named_edges && LooksLikeEdgeList(text))) {
    return ReadSokoban(file, reading);
  }
  // What follows may be too broken to tell by its content.
  if (IsAnyOf(ending, {".sok", ".xsb"})) return ReadSokoban(file, reading);
  if (named_edges || LooksLikeEdgeList(text)) return Only(ReadEdgeList(file, reading));
  if (IsAnyOf(ending, {".map"})) return Only(ReadMovingAi(file, reading));
  file.Fail(0, kUnknownFormat);
}

}  // namespace
}  // namespace world_files

Levels ReadWorldFile(const std::string& path, const FileSource& files, const Cancelled& cancelled) {
  world_files::Reading reading(path, files, cancelled);
  return world_files::Read(path, reading);
}

}  // namespace odeon
