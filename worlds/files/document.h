#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <pugixml.hpp>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/worlds/files/reading.h"

namespace odeon::world_files {

using Element = pugi::xml_node;

// What pugixml takes for each, on a 64-bit machine.
inline constexpr int64_t kElementBytes = 64;
inline constexpr int64_t kAttributeBytes = 40;

// An XML or a JSON file as one kind of tree, so that Tiled's two formats have one reader.
//
// In JSON's, a scalar is an attribute and an object is an element named by its key. The objects of
// an array are siblings, named as TMX names them: "tilesets" gives <tileset> elements.
class Document {
 public:
  // Throws WorldError if it is neither, is not well formed or passes a limit.
  Document(TextFile file, Reading& reading);
  static bool Suits(std::string_view text);

  bool is_json() const { return is_json_; }
  const std::string& path() const { return file_.path; }
  Element root() const { return tree_.document_element(); }

  // The array "data" of a JSON layer or chunk, which is no part of the tree.
  bool HasCells(Element holder) const { return json_cells_.contains(holder.internal_object()); }
  std::optional<std::vector<uint32_t>> TakeCells(Element holder);

  // An attribute's value. It fails for one of another kind, or if it is absent with no `otherwise`.
  std::string_view Text(Element element, const char* name) const;
  int64_t Integer(Element element, const char* name, int64_t least, int64_t most,
                  std::optional<int64_t> otherwise = {}) const;
  double Real(Element element, const char* name, double otherwise) const;

  // This searches the file, and so is for errors only.
  int LineOf(Element element) const;
  // Throws WorldError with the line, and the nearest element that has a name or an id.
  [[noreturn]] void Fail(Element element, std::string_view cause) const;

 private:
  class JsonBuilder;

  void ParseXml(Reading& reading);
  void ParseJson(Reading& reading);
  int LineAt(int64_t offset) const;

  TextFile file_;
  bool is_json_;
  pugi::xml_document tree_;
  std::vector<std::pair<Element, int64_t>> json_offsets_;
  absl::flat_hash_map<const void*, std::vector<uint32_t>> json_cells_;
};

// Without any namespace's prefix.
std::string_view LocalName(Element element);
// All the text directly inside, which comments and CDATA can break into pieces.
std::string TextIn(Element element);

}  // namespace odeon::world_files
