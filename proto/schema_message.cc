#include "odeon/proto/schema_message.h"

#include <algorithm>

namespace odeon {
namespace {

using Fields = google::protobuf::RepeatedPtrField<v1::Field>;

void Write(const DomainSchema& domain, v1::Domain& message) {
  message.set_type(static_cast<v1::Domain::Type>(static_cast<int>(domain.type) + 1));
  message.set_min(domain.min);
  message.set_max(domain.max);
  message.mutable_names()->Add(domain.names.begin(), domain.names.end());
  message.set_kind(domain.kind);
  message.set_wide(domain.wide);
  message.set_fraction_bits(domain.fraction_bits);
}

DomainSchema Read(const v1::Domain& message) {
  return {static_cast<DomainSchema::Type>(message.type() - 1),
          message.min(),
          message.max(),
          {message.names().begin(), message.names().end()},
          static_cast<int>(message.kind()),
          message.wide(),
          static_cast<int>(message.fraction_bits())};
}

void Write(const std::vector<FieldSchema>& fields, Fields& messages) {
  for (const FieldSchema& field : fields) {
    v1::Field& message = *messages.Add();
    message.set_name(field.name);
    Write(field.domain, *message.mutable_domain());
  }
}

std::vector<FieldSchema> Read(const Fields& messages) {
  std::vector<FieldSchema> fields;
  for (const v1::Field& field : messages) fields.push_back({field.name(), Read(field.domain())});
  return fields;
}

void Write(const SettingSchema& setting, v1::Setting& message) {
  message.set_name(setting.name);
  message.set_help(setting.help);
  message.set_allowed(setting.allowed);
  message.set_default_value(setting.fallback);
  message.set_value(setting.value);
}

void Write(const KindSchema& kind, v1::Kind& message) {
  message.set_name(kind.name);
  message.set_count(kind.count);
  message.mutable_names()->Add(kind.names.begin(), kind.names.end());
  message.set_columns(kind.columns);
  message.set_pooled(kind.pooled);
  message.set_fogged(kind.fogged);
}

void Write(const AttributeSchema& attribute, v1::Attribute& message) {
  message.set_name(attribute.name);
  message.set_kind(attribute.kind);
  Write(attribute.domain, *message.mutable_domain());
  message.set_length(attribute.length);
  message.set_address(attribute.address);
  message.set_width(attribute.width);
}

void Write(const ActionSchema& action, v1::Action& message) {
  message.set_name(action.name);
  Write(action.choices, *message.mutable_choices());
  message.set_first_move(action.first_move);
  message.set_move_count(action.move_count);
  message.set_notation(action.notation);
}

}  // namespace

void Write(const Metadata& metadata, v1::Metadata& message) {
  const Subject& subject = metadata.subject;
  switch (subject.type) {
    case Subject::Type::kEntity:
      message.set_kind(subject.index);
      break;
    case Subject::Type::kAction:
      message.set_action(subject.index);
      break;
    case Subject::Type::kSeat:
      message.set_seat(subject.index);
      break;
  }
  message.set_row(subject.row);
  message.set_key(metadata.key);
  message.set_value(metadata.value);
}

Metadata Read(const v1::Metadata& message) {
  Subject subject{Subject::Type::kEntity, static_cast<int>(message.kind()),
                  static_cast<int32_t>(message.row())};
  if (message.has_action()) subject = {Subject::Type::kAction, static_cast<int>(message.action())};
  if (message.has_seat()) subject = {Subject::Type::kSeat, static_cast<int>(message.seat())};
  return {subject, message.key(), message.value()};
}

void Write(const WorldOutline& outline, v1::WorldOutline& message) {
  message.set_digest(outline.digest);
  message.set_shape(static_cast<v1::WorldOutline::Shape>(static_cast<int>(outline.shape) + 1));
  message.set_levels(outline.levels);
  message.set_width(outline.width);
  message.set_height(outline.height);
  message.set_objects(outline.objects);
  message.set_nodes(outline.nodes);
  message.set_edges(outline.edges);
}

WorldOutline Read(const v1::WorldOutline& message) {
  return {message.digest(),
          static_cast<World::Shape>(message.shape() - 1),
          static_cast<int>(message.levels()),
          static_cast<int>(message.width()),
          static_cast<int>(message.height()),
          static_cast<int>(message.objects()),
          static_cast<int>(message.nodes()),
          static_cast<int>(message.edges())};
}

void Write(const Schema& schema, v1::Game& message) {
  message.set_name(schema.name);
  message.set_version(schema.version);
  message.set_summary(schema.summary);
  for (const SettingSchema& each : schema.settings) Write(each, *message.add_settings());
  for (const KindSchema& each : schema.kinds) Write(each, *message.add_kinds());
  for (const AttributeSchema& each : schema.attributes) Write(each, *message.add_attributes());
  for (const ActionSchema& each : schema.actions) Write(each, *message.add_actions());
  for (const EventSchema& each : schema.events) {
    v1::EventType& event = *message.add_events();
    event.set_name(each.name);
    Write(each.fields, *event.mutable_fields());
  }
  for (const Metadata& each : schema.metadata) Write(each, *message.add_metadata());
  message.mutable_teams()->Add(schema.teams.begin(), schema.teams.end());
  message.set_takes_first_answer(schema.step_rule == StepRule::kFirstAnswer);
  message.set_step_limit(schema.step_limit);
  message.set_min_return(schema.min_return);
  message.set_max_return(schema.max_return);
  message.set_terrain_address(schema.terrain_address);
  if (schema.world) Write(*schema.world, *message.mutable_world());
}

Schema Read(const v1::Game& message) {
  Schema schema{
      .name = message.name(),
      .version = static_cast<int>(message.version()),
      .summary = message.summary(),
      .teams = {message.teams().begin(), message.teams().end()},
      .step_rule = message.takes_first_answer() ? StepRule::kFirstAnswer : StepRule::kWaitForAll,
      .step_limit = static_cast<int>(message.step_limit()),
      .min_return = static_cast<int>(message.min_return()),
      .max_return = static_cast<int>(message.max_return()),
      .terrain_address = message.terrain_address()};
  if (message.has_world()) schema.world = Read(message.world());
  for (const v1::Setting& each : message.settings()) {
    schema.settings.push_back(
        {each.name(), each.help(), each.allowed(), each.default_value(), each.value()});
  }
  for (const v1::Kind& each : message.kinds()) {
    const auto role = static_cast<KindSchema::Role>(std::min<size_t>(schema.kinds.size(), 2));
    schema.kinds.push_back({each.name(),
                            role,
                            static_cast<int>(each.count()),
                            {each.names().begin(), each.names().end()},
                            static_cast<int>(each.columns()),
                            each.pooled(),
                            each.fogged()});
  }
  for (const v1::Attribute& each : message.attributes()) {
    schema.attributes.push_back({each.name(), static_cast<int>(each.kind()), Read(each.domain()),
                                 static_cast<int>(each.length()), each.address(),
                                 static_cast<int>(each.width())});
  }
  for (const v1::Action& each : message.actions()) {
    schema.actions.push_back(
        {each.name(), Read(each.choices()), each.first_move(), each.move_count(), each.notation()});
  }
  for (const v1::EventType& each : message.events()) {
    schema.events.push_back({each.name(), Read(each.fields())});
  }
  for (const v1::Metadata& each : message.metadata()) schema.metadata.push_back(Read(each));
  return schema;
}

}  // namespace odeon
