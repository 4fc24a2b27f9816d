#include <fmt/format.h>

#include <algorithm>

#include "odeon/worlds/files/document.h"
#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

// The length of a plain <tile gid="7"/> or <tile/> that begins the text, or 0.
size_t TileSize(std::string_view text, std::string_view& gid) {
  constexpr std::string_view kStart = "<tile gid=\"";
  size_t at = 5;
  gid = "0";
  if (text.starts_with(kStart)) {
    at = kStart.size();
    while (at < text.size() && IsDigit(text[at])) ++at;
    gid = text.substr(kStart.size(), at - kStart.size());
    if (gid.empty() || !text.substr(at++).starts_with('"')) return 0;
  } else if (!text.starts_with("<tile")) {
    return 0;
  }
  if (text.substr(at).starts_with(' ')) ++at;
  return text.substr(at).starts_with("/>") ? at + 2 : 0;
}

// TMX can give each cell an element, which in the tree would take 26 times the cell's memory. This
// rewrites those as CSV, on the same lines.
void FoldTiles(std::string& text) {
  size_t kept = text.find("<data>");
  if (kept == std::string::npos) return;
  bool in_data = false;
  for (size_t at = kept; at < text.size();) {
    if (text[at] == '<') {
      const std::string_view rest = std::string_view(text).substr(at);
      std::string_view gid;
      if (const size_t size = in_data ? TileSize(rest, gid) : 0; size > 0) {
        for (const char digit : gid) text[kept++] = digit;
        text[kept++] = ',';
        at += size;
        continue;
      }
      in_data = rest.starts_with("<data>") ||
                (in_data && (rest.starts_with("<chunk") || rest.starts_with("</chunk")));
    }
    text[kept++] = text[at++];
  }
  text.resize(kept);
}

// No less than pugixml will take, since it cannot be stopped once it has begun.
int64_t TreeBytes(const std::string& text) {
  int64_t bytes = std::ssize(text);
  bool after_tag = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c <= ' ' && IsSpace(c)) continue;
    if (c == '<' ? text[at + 1] != '/' : after_tag) bytes += kElementBytes;
    if (c == '=') bytes += kAttributeBytes;
    after_tag = c == '>';
  }
  return bytes;
}

}  // namespace

void Document::ParseXml(Reading& reading) {
  FoldTiles(file_.text);
  reading.Charge(TreeBytes(file_.text));
  const pugi::xml_parse_result result =
      tree_.load_buffer(file_.text.data(), file_.text.size(),
                        pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  if (!result) {
    const bool at_end = result.offset + 1 >= std::ssize(TrimEnd(file_.text));
    file_.Fail(
        LineAt(result.offset),
        fmt::format("the XML is {}: {}", at_end ? "cut short" : "broken", result.description()));
  }
  for (const Element node : tree_.children()) {
    // pugixml expands none, so a file that relies on them would be misread.
    if (node.type() == pugi::node_doctype &&
        std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos) {
      file_.Fail(LineOf(node), "the DOCTYPE declares an entity, and XML entities are not expanded");
    }
    if (node.type() == pugi::node_element && node != root()) {
      file_.Fail(LineOf(node), "the XML is broken: it has a second root element");
    }
  }
}

}  // namespace odeon::world_files
