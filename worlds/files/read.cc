#include "odeon/worlds/files/read.h"

#include <fmt/format.h>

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

// A JSON file of Tiled's says what it is, unless it is older than Tiled 1.0.
std::string_view KindOf(const Document& document) {
  const Element root = document.root();
  if (!document.is_json()) return LocalName(root);
  if (root.attribute("orientation") || root.child("layer")) return "map";
  if (root.attribute("tilecount") || root.attribute("imagewidth")) return "tileset";
  return root.attribute("type").value();
}

Levels ReadDocument(Document& document, Reading& reading) {
  const std::string_view kind = KindOf(document);
  if (kind == "map") return Only(ReadTiledMap(document, reading));
  if (kind == "graphml") return ReadGraphMl(document, reading);
  if (kind == "SokobanLevels") return ReadSokobanXml(document, reading);
  if (kind == "tileset" || kind == "template") {
    Fail(document.path(), 0,
         fmt::format("this is a Tiled {}, and not a map: give a map that uses it", kind));
  }
  Fail(document.path(), 0, kUnknownFormat);
}

Levels Read(const std::string& path, Reading& reading) {
  TextFile file = reading.Open(path);
  const std::string_view text = Trim(file.text);
  const std::string_view ending = EndingOf(path);
  if (text.empty()) file.Fail(0, "the file is empty");
  if (Document::Suits(text)) {
    Document document(std::move(file), reading);
    return ReadDocument(document, reading);
  }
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
  if (IsAnyOf(ending, {".map"})) return Only(ReadMovingAi(file, reading));
  // Any two words are an edge, which is too little to go against an ending.
  if (IsAnyOf(ending, {".tmx", ".tmj", ".json", ".xml", ".graphml"})) {
    file.Fail(1, "this is neither XML nor a JSON object");
  }
  if (named_edges || LooksLikeEdgeList(text)) return Only(ReadEdgeList(file, reading));
  file.Fail(0, kUnknownFormat);
}

}  // namespace
}  // namespace world_files

Levels ReadWorldFile(const std::string& path, const FileSource& files, const Cancelled& cancelled) {
  world_files::Reading reading(path, files, cancelled);
  return world_files::Read(path, reading);
}

}  // namespace odeon
