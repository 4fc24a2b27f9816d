#include "odeon/games/arcade/file/read_objects.h"

#include <fmt/core.h>

#include <algorithm>

#include "odeon/games/arcade/file/plan.h"
#include "odeon/games/arcade/file/read_component.h"
#include "odeon/games/arcade/file/read_look.h"
#include "odeon/games/arcade/file/read_quantity.h"

namespace odeon::arcade {
namespace {

constexpr int kRoomForCreated = 100;
constexpr int kMostSlots = 256;

std::string ReadTag(const Value& value) {
  std::string name = value.Name();
  if (IsReservedTag(name)) value.Complain(fmt::format("\"{}\" has a meaning of its own", name));
  return name;
}

void DeclareVariables(const Value& map, Blueprint& game, Sort& sort) {
  for (const auto& [name, value] : map.Entries()) {
    const auto index = std::ranges::find(game.variables, name) - game.variables.begin();
    if (IsReservedNumber(name) || std::ranges::count(game.counters, name, &Counter::name) > 0) {
      value.Complain(fmt::format("\"{}\" already has a meaning", name));
    } else if (index == kMostVariables) {
      value.Complain(fmt::format("a game may have {} names of variables", kMostVariables));
    } else {
      if (index == std::ssize(game.variables)) game.variables.push_back(name);
      sort.variables |= Bit(static_cast<int>(index));
    }
  }
}

std::vector<Declarations::Part> DeclareComponents(const Value& list, Sort& sort) {
  std::vector<Declarations::Part> parts;
  for (const Value& item : list.Items()) {
    const std::optional<Record> record = item.Fields();
    if (!record) continue;
    Component& component = sort.components.emplace_back();
    component.type = static_cast<Component::Type>(record->type());
    const std::string name = ReadTag((*record)["name"]);
    if (!name.empty()) {
      component.active = sort.slots++;
      if (std::ranges::count(parts, name, &Declarations::Part::name) > 0) {
        (*record)["name"].Complain("another component of this object has that name");
      }
    }
    parts.push_back({name, *record});
  }
  return parts;
}

void Declare(const Record& record, Blueprint& game, Declarations& declared) {
  const Kinds kind = Bit(static_cast<int>(game.sorts.size()));
  Sort sort{.name = ReadTag(record["name"]),
            .role = record["role"].Word<Sort::Role>(),
            .form = record["shape"].Word<Form>(),
            .collision = record["collision"].Word<Sort::Collision>(),
            .walk = record["walks"].Word<Sort::Walk>(),
            .reset = record["reset"].Word<Reset>()};
  if (!sort.name.empty()) {
    if (std::ranges::count(game.sorts, sort.name, &Sort::name) > 0) {
      record["name"].Complain("another object has that name");
    }
    declared.tags[sort.name] |= kind;
  }
  for (const Value& item : record["tags"].Items()) {
    if (const std::string tag = ReadTag(item); !tag.empty()) declared.tags[tag] |= kind;
  }
  if (sort.role == Sort::Role::kActive) declared.active |= kind;
  DeclareVariables(record["variables"], game, sort);
  declared.components.push_back(DeclareComponents(record["components"], sort));
  game.sorts.push_back(std::move(sort));
}

void DeclareOwners(Declarations& declared) {
  std::vector<std::string>& words = declared.component_words;
  for (const RecordRule& type : RecordRuleOf("component").types) {
    declared.owners[Folded(words.emplace_back(type.name))] = 0;
  }
  for (int kind = 0; kind < std::ssize(declared.components); ++kind) {
    for (const Declarations::Part& part : declared.components[kind]) {
      declared.owners[Folded(part.record.type_name())] |= Bit(kind);
      if (!part.name.empty()) declared.owners[Folded(words.emplace_back(part.name))] |= Bit(kind);
    }
  }
}

void ReadStart(const Record& record, Scope scope) {
  Sort& sort = scope.sort();
  scope.has_index = true;
  scope.bindings[kOther].kinds = kAllObjects;
  for (const auto& [name, value] : record["variables"].Entries()) {
    const std::vector<std::string>& names = scope.game.variables;
    const int variable = static_cast<int>(std::ranges::find(names, name) - names.begin());
    sort.start.push_back({variable, ReadQuantity(value, scope)});
  }
  for (int property = kSeat; property < kAge; ++property) {
    const Value value = record[kPropertyNames[property - kSeat]];
    if (value) sort.start.push_back({property, ReadQuantity(value, scope)});
  }
  std::ranges::sort(sort.start, {}, &Assignment::what);
  for (const Assignment& each : sort.start) sort.given |= Bit(each.what);
}

void ReadMarks(const Record& record, const Blueprint& game, Sort& sort) {
  const Value at = record["at"];
  sort.marks = at.Text();
  sort.count = 0;
  for (const char mark : sort.marks) {
    if (mark == '#') at.Complain("\"#\" is a wall, and no mark");
  }
  for (const std::string& row : game.rows) {
    sort.count += static_cast<int>(std::ranges::count_if(
        row, [&](char cell) { return sort.marks.find(cell) != std::string::npos; }));
  }
  if (sort.count == 0) at.Complain("no cell of the \"world\" has that mark");
  for (const char* key : {"count", "columns", "x", "y"}) {
    if (record.Has(key)) record[key].Complain("\"at\" already says where they are, and how many");
  }
}

// Needs to know what is created.
void ReadNumbers(const Record& record, const Blueprint& game, Sort& sort) {
  sort.count = record.Has("count") ? record["count"].Whole() : sort.is_created ? 0 : 1;
  sort.columns = record.Has("columns") ? record["columns"].Whole() : 0;
  sort.gap = record["gap"].Number();
  if (record.Has("at")) ReadMarks(record, game, sort);
  if (sort.walk != Sort::Walk::kNo && game.tile == 0) {
    record["walks"].Complain("an object can walk only in a \"world\"");
  }
  sort.capacity = record.Has("max")
                      ? record["max"].Whole()
                      : std::max(1, sort.count + (sort.is_created ? kRoomForCreated : 0));
  if (sort.capacity < sort.count) {
    record["max"].Complain(fmt::format("this is fewer than the {} that are placed", sort.count));
  }
  if (sort.slots > kMostSlots) {
    record["components"].Complain(fmt::format(
        "these have {} numbers to remember, for timers, durations and ranges; the limit is {}",
        sort.slots, kMostSlots));
  }
}

Hints ReadHints(const Record& record, const Scope& scope) {
  const std::optional<Record> look = record["look"].Fields();
  Hints hints = look ? ReadLook(*look, scope) : Hints{};
  for (const char* key : {"role", "shape"}) {
    const Value value = record[key];
    hints.emplace_back(key, value.rule().words[value.Word()]);
  }
  std::string tags;
  for (const Value& tag : record["tags"].Items()) tags += (tags.empty() ? "" : " ") + tag.Name();
  if (!tags.empty()) hints.emplace_back("tags", tags);
  for (const Property each : {kSeat, kWidth, kHeight, kAngle}) {
    if ((scope.sort().stored & Bit(each)) != 0) continue;
    hints.emplace_back(kPropertyNames[each - kSeat], FixedText(scope.sort().constants[each]));
  }
  return hints;
}

}  // namespace

Declarations ReadObjects(const Value& list, Blueprint& game) {
  Declarations declared;
  std::vector<Record> records;
  for (const Value& item : list.Items()) {
    if (std::optional<Record> record = item.Fields()) {
      Declare(records.emplace_back(*std::move(record)), game, declared);
    }
  }
  DeclareOwners(declared);
  const int kinds = static_cast<int>(records.size());
  for (int kind = 0; kind < kinds; ++kind) {
    const Scope scope(game, declared, kind);
    ReadStart(records[kind], scope);
    for (size_t i = 0; i < declared.components[kind].size(); ++i) {
      ReadComponent(declared.components[kind][i].record, scope, scope.sort().components[i]);
    }
  }
  int room = 0;
  for (int kind = 0; kind < kinds; ++kind) {
    ReadNumbers(records[kind], game, game.sorts[kind]);
    room += game.sorts[kind].capacity;
  }
  if (room > kMostObjects) {
    list.Complain(
        fmt::format("these have room for {} at once, and the limit is {}; lower a "
                    "\"count\" or a \"max\"",
                    room, kMostObjects));
  }
  Plan(game);
  for (int kind = 0; kind < kinds; ++kind) {
    game.sorts[kind].look = ReadHints(records[kind], Scope(game, declared, kind));
  }
  return declared;
}

}  // namespace odeon::arcade
