#include "worlds/files/reader_fuzzer.h"

#include <cstdlib>

#include "odeon/worlds/files/read.h"
#include "odeon/worlds/files/text.h"

namespace odeon {
namespace {

void CheckText(std::string_view text) {
  if (!world_files::IsUtf8(text)) std::abort();
}

void CheckText(const Properties& properties) {
  for (const auto& [name, value] : properties) {
    CheckText(name);
    CheckText(value);
  }
}

void CheckText(const WorldParts& parts) {
  CheckText(parts.title);
  CheckText(parts.properties);
  for (const Layer& layer : parts.layers) CheckText(layer.name);
  for (const Layer& layer : parts.layers) CheckText(layer.properties);
  for (const Tileset& tileset : parts.tilesets) CheckText(tileset.name);
  for (const WorldObject& object : parts.objects) {
    CheckText(object.type + ' ' + object.name);
    CheckText(object.properties);
  }
  for (const Node& node : parts.nodes) {
    CheckText(node.id);
    CheckText(node.properties);
  }
  for (const Edge& edge : parts.edges) CheckText(edge.properties);
}

void Fuzz(const std::string& bytes) {
  const size_t split = bytes.find('\f');
  const FileSource files = [&](const std::string& path) {
    return path == "world" ? bytes.substr(0, split) : bytes.substr(split + 1);
  };
  // A few bytes can ask for a world as large as the limits allow, which would slow the search.
  int asked = 0;
  try {
    for (const auto& level : ReadWorldFile("world", files, [&] { return ++asked > 50; })) {
      CheckText(level->parts());
    }
  } catch (const WorldError& error) {
    const std::string_view message = error.what();
    CheckText(message);
    if (message.size() > 2000 || message.find(": ") == std::string_view::npos) std::abort();
  }
}

}  // namespace
}  // namespace odeon

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  odeon::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
