#include "odeon/worlds/files/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "odeon/worlds/files/text.h"

namespace odeon::world_files {

Document::Document(TextFile file, Reading& reading)
    : file_(std::move(file)), is_json_(!Trim(file_.text).starts_with('<')) {
  if (!Suits(file_.text)) file_.Fail(0, "this is neither XML nor a JSON object");
  is_json_ ? ParseJson(reading) : ParseXml(reading);
}

bool Document::Suits(std::string_view text) {
  text = Trim(text);
  // An edge list may begin with a node such as <http://example.org/a>.
  const std::string_view first = text.substr(0, text.find_first_of(" \n>"));
  return text.starts_with('{') || (text.starts_with('<') && first.find("://") >= first.size());
}

std::optional<std::vector<uint32_t>> Document::TakeCells(Element holder) {
  const auto found = json_cells_.find(holder.internal_object());
  if (found == json_cells_.end()) return std::nullopt;
  return std::move(found->second);
}

std::string_view Document::Text(Element element, const char* name) const {
  const pugi::xml_attribute attribute = element.attribute(name);
  if (!attribute) Fail(element, fmt::format("\"{}\" is missing", name));
  return attribute.value();
}

int64_t Document::Integer(Element element, const char* name, int64_t least, int64_t most,
                          std::optional<int64_t> otherwise) const {
  if (otherwise && !element.attribute(name)) return *otherwise;
  const std::string_view text = Text(element, name);
  // Some programs write 32.0. A double holds every value that is asked for exactly.
  const double number = NumberIn<double>(Trim(text)).value_or(NAN);
  if (number != std::floor(number) || number < least || number > most) {
    Fail(element, fmt::format("\"{}\" is {}, and not a whole number from {} to {}", name,
                              Quoted(text), least, most));
  }
  return static_cast<int64_t>(number);
}

double Document::Real(Element element, const char* name, double otherwise) const {
  constexpr double kMost = 1e15;
  const std::string_view text = Trim(element.attribute(name).value());
  if (text.empty()) return otherwise;
  const double number = NumberIn<double>(text).value_or(NAN);
  if (std::isnan(number) || std::abs(number) > kMost) {
    Fail(element, fmt::format("\"{}\" is {}, and not a number below 1e15", name, Quoted(text)));
  }
  return number;
}

int Document::LineAt(int64_t offset) const {
  const std::string_view before = std::string_view(file_.text).substr(0, offset);
  return 1 + static_cast<int>(std::ranges::count(before, '\n'));
}

int Document::LineOf(Element element) const {
  if (!is_json_) return LineAt(std::max<int64_t>(element.offset_debug(), 0));
  const auto found = std::ranges::find(json_offsets_, element, &std::pair<Element, int64_t>::first);
  return found == json_offsets_.end() ? 0 : LineAt(found->second);
}

void Document::Fail(Element element, std::string_view cause) const {
  for (Element named = element; named.parent() != tree_ && !named.empty(); named = named.parent()) {
    std::string_view name = named.attribute("name").value();
    if (name.empty()) name = named.attribute("id").value();
    if (name.empty()) continue;
    file_.Fail(LineOf(element),
               fmt::format("{} {}: {}", Printable(LocalName(named), 40), Quoted(name), cause));
  }
  file_.Fail(LineOf(element), fmt::format("{}: {}", Printable(LocalName(element), 40), cause));
}

std::string_view LocalName(Element element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

std::string TextIn(Element element) {
  std::string text;
  for (const Element child : element.children()) text += child.value();
  return text;
}

}  // namespace odeon::world_files
