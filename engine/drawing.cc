#include "odeon/engine/drawing.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "odeon/engine/arena_drawing.h"
#include "odeon/engine/map_drawing.h"
#include "odeon/engine/state.h"

namespace odeon {
namespace {

std::string ValueOrGap(const View& view, const AttributeSchema& attribute, int row, int element) {
  const std::optional<int64_t> value = view.Get(attribute, row, element);
  if (!value) return "?";
  const std::string text = view.schema().ValueText(attribute.domain, *value);
  return text.empty() || attribute.domain.IsNone(*value) ? "-" : text;
}

// An array of flags reads best as the set of places, from 1, that are on.
std::string AttributeText(const View& view, const AttributeSchema& attribute, int row) {
  if (attribute.length == 1 || !view.Get(attribute, row)) {
    return ValueOrGap(view, attribute, row, 0);
  }
  const bool is_set = attribute.domain.type == DomainSchema::Type::kFlag;
  std::vector<std::string> items;
  for (int element = 0; element < attribute.length; ++element) {
    if (!is_set) {
      items.push_back(ValueOrGap(view, attribute, row, element));
    } else if (view.Get(attribute, row, element) != 0) {
      items.push_back(std::to_string(element + 1));
    }
  }
  return fmt::format("{}{}{}", is_set ? '{' : '[', fmt::join(items, " "), is_set ? '}' : ']');
}

std::vector<const AttributeSchema*> AttributesOf(const Schema& schema, int kind) {
  std::vector<const AttributeSchema*> attributes;
  for (const AttributeSchema& attribute : schema.attributes) {
    // Where the world lies is for the map to show.
    if (attribute.kind == kind && attribute.address >= State::kHeaderSize)
      attributes.push_back(&attribute);
  }
  return attributes;
}

// As Grid::Lettered names them.
bool IsLettered(const KindSchema& board) {
  for (int i = 0; i < std::ssize(board.names); ++i) {
    const std::string number = board.names[i - i % board.columns].substr(1);
    if (board.names[i] != static_cast<char>('a' + i % board.columns) + number) return false;
  }
  return !board.names.empty();
}

// Actors whose initials differ go by those, so that "black" and "white" take a column each.
std::string SquareText(const View& view, const AttributeSchema& attribute, int row) {
  std::string text = AttributeText(view, attribute, row);
  const DomainSchema& domain = attribute.domain;
  if (attribute.length > 1 || domain.type != DomainSchema::Type::kLink ||
      domain.kind != Schema::kActorKind) {
    return text;
  }
  const auto starts_alike = [&](const std::string& name) { return name[0] == text[0]; };
  if (!absl::ascii_isalpha(text[0]) ||
      std::ranges::count_if(view.schema().ValueNames(domain), starts_alike) != 1) {
    return text;
  }
  return {absl::ascii_toupper(text[0])};
}

void DrawGrid(const std::vector<std::string>& cells, int columns, std::string& out) {
  const size_t width = std::ranges::max(cells, {}, &std::string::size).size();
  for (size_t i = 0; i < cells.size(); ++i) {
    out += fmt::format("{:>{}}{}", cells[i], width, (i + 1) % columns == 0 ? '\n' : ' ');
  }
}

void DrawLetteredBoard(const View& view, const AttributeSchema& attribute, std::string& out) {
  const KindSchema& kind = view.schema().kinds[attribute.kind];
  std::vector<std::string> cells = {""};
  for (int x = 0; x < kind.columns; ++x) cells.push_back(kind.names[x].substr(0, 1));
  for (int i = 0; i < kind.count; ++i) {
    if (i % kind.columns == 0) cells.push_back(kind.names[i].substr(1));
    const std::string text = SquareText(view, attribute, i + 1);
    cells.push_back(text == "-" ? "." : text);
  }
  DrawGrid(cells, kind.columns + 1, out);
}

// Where moves name squares, an empty one shows its name; elsewhere the columns are numbered.
void DrawBoard(const View& view, const AttributeSchema& attribute, std::string& out) {
  const KindSchema& kind = view.schema().kinds[attribute.kind];
  if (IsLettered(kind)) return DrawLetteredBoard(view, attribute, out);
  const bool chosen = view.schema().IsChosen(attribute.kind);
  std::vector<std::string> squares;
  for (int column = 1; !chosen && column <= kind.columns; ++column) {
    squares.push_back(std::to_string(column));
  }
  for (int row = 1; row <= kind.count; ++row) {
    std::string text = SquareText(view, attribute, row);
    if (text == "-") text = chosen ? view.schema().EntityName(attribute.kind, row) : ".";
    squares.push_back(std::move(text));
  }
  DrawGrid(squares, kind.columns, out);
}

void DrawEntities(const View& view, int kind, std::string& out) {
  const Schema& schema = view.schema();
  if (!view.MetadataOf({Subject::Type::kEntity, kind}, "bookkeeping").empty()) return;
  if (IsDrawnWhole(view, kind)) return;
  for (const int row : view.Rows(kind)) {
    std::vector<std::string> values;
    for (const AttributeSchema* attribute : AttributesOf(schema, kind)) {
      const bool is_return = kind == Schema::kActorKind && attribute->name == "return";
      if (is_return && view.Get(*attribute, row).value_or(0) == 0) continue;
      values.push_back(attribute->name + " " + AttributeText(view, *attribute, row));
    }
    if (values.empty()) continue;
    if (kind != Schema::kSceneKind) {
      out += fmt::format("{} {}: ", schema.kinds[kind].name, schema.EntityName(kind, row));
    }
    out += fmt::format("{}\n", fmt::join(values, ", "));
  }
}

}  // namespace

std::string Draw(const View& view) {
  const Schema& schema = view.schema();
  std::string out = DrawArena(view);
  if (!out.empty()) {
    for (int kind = 0; kind <= Schema::kActorKind; ++kind) DrawEntities(view, kind, out);
    return out;
  }
  out = DrawMap(view);
  for (const AttributeSchema& attribute : schema.attributes) {
    if (schema.kinds[attribute.kind].columns == 0) continue;
    if (AttributesOf(schema, attribute.kind).size() > 1) out += attribute.name + ":\n";
    DrawBoard(view, attribute, out);
  }
  for (int kind = 0; kind < std::ssize(schema.kinds); ++kind) {
    if (schema.kinds[kind].columns == 0) DrawEntities(view, kind, out);
  }
  return out;
}

std::string EventFieldText(const Schema& schema, const DomainSchema& domain, int32_t value) {
  const bool is_id = domain.type == DomainSchema::Type::kLink && schema.kinds[domain.kind].pooled;
  return is_id && value != 0 ? fmt::format("#{}", value) : schema.ValueText(domain, value);
}

std::string EventText(const Schema& schema, const Event& event) {
  const EventSchema& type = schema.events[event.type];
  std::string text = type.name;
  for (size_t i = 0; i < type.fields.size(); ++i) {
    const std::string value = EventFieldText(schema, type.fields[i].domain, event.values[i]);
    text += fmt::format(" {}={}", type.fields[i].name, value.empty() ? "-" : value);
  }
  return text;
}

}  // namespace odeon
