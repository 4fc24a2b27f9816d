#include "odeon/engine/conformance/failure.h"

#include <algorithm>

#include "odeon/engine/viewer.h"

namespace odeon::conformance {
namespace {

struct Spot {
  const AttributeSchema* attribute = nullptr;  // Null for a tile.
  int row = 0;
  int element = 0;
};

Spot SpotOf(const Schema& schema, uint32_t address) {
  if (address >= schema.terrain_address) return {};
  const AttributeSchema& attribute =
      *(std::ranges::upper_bound(schema.attributes, address, {}, &AttributeSchema::address) - 1);
  const int value = static_cast<int>(address - attribute.address) / attribute.width;
  return {&attribute, value / attribute.length, value % attribute.length};
}

std::string ValueAt(const View& view, const Spot& spot) {
  const std::optional<int64_t> value = view.Get(*spot.attribute, spot.row, spot.element);
  if (!value) return "hidden";
  const std::string text = view.schema().ValueText(spot.attribute->domain, *value);
  return text.empty() ? "null" : text;
}

}  // namespace

void FailAtDeadEnd(const Schema& schema, int seat, int action, std::span<const int32_t> chosen) {
  const ActionSchema& found = schema.actions[action];
  std::string start = found.name;
  for (size_t i = 0; i < chosen.size(); ++i) {
    start += " " + schema.ValueText(found.choices[i].domain, chosen[i]);
  }
  Fail("dead_ends",
       R"(seat {} is offered "{}", and then no {}. Does a choice read more than the state?)", seat,
       start, found.choices[chosen.size()].name);
}

std::string ViewerName(int who) {
  if (who == Viewer::kReferee) return "the referee";
  return who == Viewer::kPublic ? "the public" : fmt::format("seat {}", who);
}

std::string CellName(const Schema& schema, uint32_t address) {
  const auto [attribute, row, element] = SpotOf(schema, address);
  if (attribute == nullptr) return "the terrain";
  std::string name = schema.kinds[attribute->kind].name + "." + attribute->name;
  if (attribute->length > 1) name += fmt::format("[{}]", element);
  return row == 0 ? name : name + " of " + schema.EntityName(attribute->kind, row);
}

std::optional<std::string> Difference(const View& first, const View& then) {
  ViewChange change;
  first.ChangeTo(then, change);
  if (change.cells.empty() && change.hidden.empty()) return std::nullopt;
  const uint32_t address = change.cells.empty() ? change.hidden[0] : change.cells[0].address;
  const Spot spot = SpotOf(first.schema(), address);
  if (spot.attribute == nullptr) return "the terrain differs";
  return fmt::format("{} is {}, and then {}", CellName(first.schema(), address),
                     ValueAt(first, spot), ValueAt(then, spot));
}

}  // namespace odeon::conformance
