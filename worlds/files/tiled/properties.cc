#include "odeon/worlds/files/tiled/properties.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

// Of a property that gives no value.
std::string_view DefaultOf(std::string_view type) {
  if (type == "bool") return "false";
  return IsAnyOf(type, {"int", "float", "object"}) ? "0" : "";
}

class PropertyReader {
 public:
  PropertyReader(const Document& document, Reading& reading, Properties& properties)
      : document_(document), reading_(reading), properties_(properties) {}

  void ReadAll(Element owner, const std::string& prefix, int depth) {
    const Element list = document_.is_json() ? owner : owner.child("properties");
    for (const Element property : list.children("property")) {
      Read(property, prefix + property.attribute("name").value(), depth);
    }
    // Before Tiled 1.2, JSON had an object in place of the array.
    if (document_.is_json()) ReadMembers(owner.child("properties"), prefix, reading_, properties_);
  }

 private:
  void Read(Element property, const std::string& name, int depth) {
    if (depth > kMaxDepth) document_.Fail(property, kTooDeep);
    reading_.Charge(std::ssize(name));
    const std::string_view type = property.attribute("type").value();
    if (const pugi::xml_attribute value = property.attribute("value")) {
      reading_.AddProperty(properties_, name, value.value());
    } else if (type == "list") {
      int index = 0;
      for (const Element item : property.children(document_.is_json() ? "value" : "item")) {
        Read(item, fmt::format("{}.{}", name, index++), depth + 1);
      }
    } else if (document_.is_json()) {
      ReadMembers(property.child("value"), name + ".", reading_, properties_);
    } else if (type == "class" || property.child("properties")) {
      ReadAll(property, name + ".", depth + 1);
    } else {
      const std::string text = TextIn(property);
      reading_.AddProperty(properties_, name, text.empty() ? DefaultOf(type) : text);
    }
  }

  const Document& document_;
  Reading& reading_;
  Properties& properties_;
};

bool MeansWall(std::string_view word) {
  return IsAnyOf(word, {"collides", "collide", "collision", "collisions", "collidable", "collider",
                        "colliders", "solid", "solids", "blocked", "blocking", "wall", "walls",
                        "obstacle", "obstacles", "impassable"});
}

// A word ends at anything but a letter, and before a capital that follows a small letter.
bool NamesWall(std::string_view name) {
  size_t start = 0;
  for (size_t at = 0; at <= name.size(); ++at) {
    const bool is_letter = at < name.size() && absl::ascii_isalpha(name[at]);
    if (is_letter &&
        (at == 0 || !absl::ascii_isupper(name[at]) || !absl::ascii_islower(name[at - 1]))) {
      continue;
    }
    const std::string_view word = name.substr(start, at - start);
    if (IsAnyOf(word, {"no", "non", "not"})) return false;
    if (MeansWall(word)) return true;
    start = is_letter ? at : at + 1;
  }
  return false;
}

}  // namespace

void ReadProperties(const Document& document, Element owner, Reading& reading,
                    Properties& properties) {
  PropertyReader(document, reading, properties).ReadAll(owner, "", 1);
  Settle(properties);
}

void ReadMembers(Element object, const std::string& prefix, Reading& reading,
                 Properties& properties) {
  reading.Charge(std::ssize(prefix));
  for (const pugi::xml_attribute member : object.attributes()) {
    reading.AddProperty(properties, prefix + member.name(), member.value());
  }
  for (const Element inner : object.children()) {
    ReadMembers(inner, prefix + inner.name() + ".", reading, properties);
  }
}

std::string_view TypeOf(Element element) {
  const std::string_view type = element.attribute("type").value();
  return type.empty() ? element.attribute("class").value() : type;
}

std::optional<bool> Blocks(const Properties& properties, std::string_view name) {
  std::optional<bool> blocks;
  for (const auto& [key, value] : properties) {
    const bool means_floor = IsAnyOf(key, {"passable", "walkable"});
    if (!means_floor && !MeansWall(key)) continue;
    const bool denied = IsAnyOf(value, {"false", "0", "no"});
    if (!denied && !IsAnyOf(value, {"true", "1", "yes", ""})) continue;
    if (denied == means_floor) return true;
    blocks = false;
  }
  return !blocks && NamesWall(name) ? true : blocks;
}

}  // namespace odeon::world_files
