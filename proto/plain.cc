#include "odeon/proto/plain.h"

#include <fmt/core.h>

#include <cmath>

#include "odeon/engine/drawing.h"
#include "odeon/proto/schema_message.h"

namespace odeon {
namespace {

// `word()` spells a value that goes by name.
template <class Word>
void WriteValue(const DomainSchema& domain, int64_t value, Word word, v1::NamedValue& message) {
  if (domain.type == DomainSchema::Type::kFlag) {
    message.set_flag(value != 0);
  } else if (domain.type != DomainSchema::Type::kInteger) {
    if (std::string text = word(); !text.empty()) message.set_word(std::move(text));
  } else if (domain.fraction_bits != 0) {
    message.set_real(std::ldexp(static_cast<double>(value), -domain.fraction_bits));
  } else {
    message.set_integer(value);
  }
}

void WriteEntity(const View& view, int kind, int row, v1::Entity& message) {
  const Schema& schema = view.schema();
  message.set_kind(schema.kinds[kind].name);
  message.set_name(schema.EntityName(kind, row));
  for (const AttributeSchema& attribute : schema.attributes) {
    for (int element = 0; attribute.kind == kind && element < attribute.length; ++element) {
      const std::optional<int64_t> value = view.Get(attribute, row, element);
      if (!value) break;
      v1::NamedValue& named = *message.add_attributes();
      named.set_name(attribute.length == 1 ? attribute.name
                                           : fmt::format("{}[{}]", attribute.name, element));
      const auto word = [&] { return schema.ValueText(attribute.domain, *value); };
      WriteValue(attribute.domain, *value, word, named);
    }
  }
}

}  // namespace

void WritePlain(const View& view, v1::View& message) {
  message.set_text(Draw(view));
  for (int kind = 0; kind < std::ssize(view.schema().kinds); ++kind) {
    for (const int row : view.Rows(kind)) WriteEntity(view, kind, row, *message.add_entities());
  }
  for (const auto& [place, tile] : view.Terrain()) {
    v1::Tile& each = *message.add_terrain();
    each.set_x(place.x);
    each.set_y(place.y);
    each.set_tile(tile);
  }
  for (const View::Note& note : view.notes()) {
    Write({note.subject, note.key, *note.value}, *message.add_metadata());
  }
}

void WritePlain(const Schema& schema, const Event& event, v1::Event& message) {
  const EventSchema& type = schema.events[event.type];
  message.set_name(type.name);
  for (size_t i = 0; i < type.fields.size(); ++i) {
    const DomainSchema& domain = type.fields[i].domain;
    v1::NamedValue& field = *message.add_fields();
    field.set_name(type.fields[i].name);
    const auto word = [&] { return EventFieldText(schema, domain, event.values[i]); };
    WriteValue(domain, event.values[i], word, field);
  }
}

}  // namespace odeon
