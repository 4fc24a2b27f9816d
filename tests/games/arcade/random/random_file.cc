#include "games/arcade/random/random_file.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "odeon/games/arcade/quantity.h"

namespace odeon::arcade {
namespace {

using Type = FieldRule::Type;
using Words = std::vector<std::string>;

// Words that the engine uses too.
constexpr std::array kKindNames = {"ball", "sound", "hold", "world", "chance", "terrain"};
constexpr int kMostConjunctionDepth = 2;

// The table says what a field takes. These add what makes a lively game, by "record.field".

// How often in a hundred a field is given, where that is not 35.
int ChanceOf(const std::string& key) {
  static const std::map<std::string, int> chances = {
      {"game.cell_size", 0},     {"game.win", 15},          {"game.lose", 15},
      {"game.next_level", 15},   {"game.counters", 60},     {"game.sounds", 50},
      {"object.role", 100},      {"object.walks", 100},     {"object.tags", 100},
      {"object.variables", 100}, {"object.components", 90}, {"object.count", 75},
      {"object.x", 70},          {"object.y", 70},          {"object.max", 20},
      {"object.shape", 80},      {"object.collision", 70},  {"component.when", 65},
      {"query.object", 80},      {"query.not", 15},         {"effect.spawn", 15},
      {"Bounce.off", 80}};
  const auto found = chances.find(key);
  return found == chances.end() ? 35 : found->second;
}

std::pair<double, double> UsualRangeOf(const std::string& key, const FieldRule& field) {
  static const std::map<std::string, std::pair<double, double>> ranges = {
      {"game.seats", {1, 4}},     {"arena.width", {40, 300}}, {"arena.height", {40, 300}},
      {"world.cell", {4, 24}},    {"rates.frames", {5, 60}},  {"counter.min", {-20, 0}},
      {"counter.max", {10, 100}}, {"meter.min", {-20, 0}},    {"meter.max", {10, 100}},
      {"object.max", {50, 300}}};
  const auto found = ranges.find(key);
  if (found != ranges.end()) return found->second;
  const double least = std::max<double>(field.min, 0);
  return {least, least + 10};
}

bool Has(const Words& words, std::string_view word) { return std::ranges::count(words, word) > 0; }

class FileWriter {
 public:
  explicit FileWriter(uint64_t seed) : dice_(seed), has_world_(dice_.Percent(30)) { PlanKinds(); }

  RandomFile Write() && {
    std::string text = Record(RecordRules()[0]);
    return {std::move(text), std::move(features_)};
  }

 private:
  // Formulas name objects before the file comes to them.
  struct Kind {
    std::string name;
    std::string role;
    std::string walks;
    std::string tag;
  };
  // The keys of a record so far, and their JSON.
  using Said = std::map<std::string_view, std::string>;

  void PlanKinds() {
    for (int i = dice_.Between(1, kKindNames.size()); i > 0; --i) {
      const bool is_active = kinds_.empty() || dice_.Percent(85);
      const Kind& kind = kinds_.emplace_back(Kind{
          kKindNames[kinds_.size()], is_active ? "active" : dice_.Pick({"decorative", "interface"}),
          has_world_ ? dice_.Pick({"no", "steer", "roam"}) : "no", dice_.Pick({"friend", "foe"})});
      if (is_active) words_.tags.insert(words_.tags.end(), {kind.name, kind.tag});
    }
  }

  std::string Record(const RecordRule& rule) {
    const RecordRule* type = rule.types.empty() ? nullptr : &PickType(rule);
    const Vocabulary outside = words_;
    if (rule.name == "object") EnterObject();
    Said said;
    if (type != nullptr) said["type"] = InQuotes(type->name);
    // A component's activators bind names for its own fields.
    for (const RecordRule* part : {&rule, type}) {
      if (part != nullptr) AddFields(*part, said);
    }
    if (rule.name == "object" || rule.name == "component") words_ = outside;
    if (said.size() == (type == nullptr ? 1 : 2) && said.contains(rule.shorthand) &&
        !said[rule.shorthand].starts_with('[')) {
      features_.insert(InOrder({rule.name, " in short"}));
      return said[rule.shorthand];
    }
    std::string text;
    for (const auto& [key, json] : said) Append(text, InOrder({InQuotes(key), ":", json}));
    return "{" + text + "}";
  }

  const RecordRule& PickType(const RecordRule& family) {
    const RecordRule& type = family.types[dice_.Below(family.types.size())];
    const bool is_active = kind_->role == "active";
    if ((type.name == "Bounce" && (!is_active || kind_->walks != "no")) ||
        (type.name == "collision" && !is_active) ||
        (type.name == "conjunction" && conjunction_depth_ == kMostConjunctionDepth)) {
      return PickType(family);
    }
    features_.emplace(type.name);
    return type;
  }

  void EnterObject() {
    kind_ = kind_ == nullptr ? kinds_.data() : kind_ + 1;
    parts_.clear();
    words_.objects = {"self"};
    words_.numbers.insert(words_.numbers.end(), {"hp", "x", "y", "age"});
  }

  void AddFields(const RecordRule& rule, Said& said) {
    conjunction_depth_ += rule.name == "conjunction" ? 1 : 0;
    for (const FieldRule& field : rule.fields) {
      const std::string key = InOrder({rule.name, ".", field.name});
      if (!IsGiven(key, field, said)) continue;
      features_.insert(key);
      said[field.name] = field.many == FieldRule::Many::kMap    ? Map(key, field)
                         : field.many == FieldRule::Many::kList ? List(key, field, said)
                                                                : One(key, field, said);
    }
    conjunction_depth_ -= rule.name == "conjunction" ? 1 : 0;
    const bool finds = rule.name == "distance" && said["to"] != InQuotes("pointer");
    if (finds || rule.name == "collision") words_.objects.emplace_back("other");
    if (rule.name == "rule") words_.numbers.emplace_back("rule.score");
  }

  bool IsGiven(const std::string& key, const FieldRule& field, const Said& said) {
    if (key == "game.world") return has_world_;
    if (key == "timer.every") return !said.contains("after");
    if (key == "object.at") {
      return has_world_ && !said.contains("count") && !said.contains("columns");
    }
    if ((has_world_ && (key == "arena.width" || key == "arena.height")) ||
        (said.contains("at") && (key == "object.x" || key == "object.y")) ||
        (sounds_.empty() && key == "effect.sound")) {
      return false;
    }
    return field.required || dice_.Percent(ChanceOf(key));
  }

  std::string List(const std::string& key, const FieldRule& field, const Said& said) {
    if (key == "world.rows") return Rows();
    if (field.type == Type::kName) {
      if (const Words alone = LoneTargets(key); !alone.empty() && dice_.Percent(40)) {
        return Noted("target ", dice_.Pick(alone));
      }
    }
    const int most = key == "object.components" ? 4 : 2;
    const size_t count = key == "game.objects" ? kinds_.size() : dice_.Between(1, most);
    std::string items;
    for (size_t i = 0; i < count; ++i) Append(items, One(key, field, said));
    return count == 1 && !items.starts_with('[') && dice_.Percent(50) ? items : "[" + items + "]";
  }

  // Those that cannot share a list.
  Words LoneTargets(const std::string& key) const {
    Words targets;
    if (key.ends_with(".target") || key == "CreateOnTrigger.at") targets = words_.objects;
    if (Has({"MoveTowards.target", "Rotate.target", "CreateOnTrigger.at", "distance.to"}, key)) {
      targets.emplace_back("pointer");
    }
    return targets;
  }

  std::string Rows() {
    const int width = dice_.Between(2, 10);
    std::string rows = InQuotes("ab" + std::string(width - 2, '.'));
    for (int y = dice_.Below(8); y > 0; --y) {
      std::string row;
      for (int x = 0; x < width; ++x) row += dice_.Pick(std::string_view("###.........ab"));
      Append(rows, InQuotes(row));
    }
    return "[" + rows + "]";
  }

  std::string Map(const std::string& key, const FieldRule& field) {
    std::string entries;
    for (const std::string& name : KeysOf(key)) {
      Append(entries, InOrder({InQuotes(name), ":", One(key, field, {})}));
    }
    return "{" + entries + "}";
  }

  std::set<std::string> KeysOf(const std::string& key) {
    if (key == "object.variables") return {"hp", dice_.Pick({"hp", "fuel", "charge"})};
    std::set<std::string> names;
    for (int i = dice_.Between(1, 2); i > 0; --i) {
      if (key.starts_with("game.")) {
        names.insert(Declared(key.substr(5, 5) + std::to_string(i)));
      } else if (key.starts_with("effect.")) {
        names.insert(dice_.Pick(counters_));
      } else {
        const std::string name = dice_.Pick(kPropertyNames);
        names.insert(name == "age" ? "hp" : name);
      }
    }
    return names;
  }

  std::string Declared(std::string name) {
    const bool is_sound = name.starts_with("sound");
    (is_sound ? sounds_ : counters_).push_back(name);
    if (!is_sound) words_.numbers.push_back(name);
    return name;
  }

  std::string One(const std::string& key, const FieldRule& field, const Said& said) {
    switch (field.type) {
      case Type::kText:
        return InQuotes(Text(key));
      case Type::kName:
        return Name(key, said);
      case Type::kFlag:
        return dice_.Percent(75) ? "true" : "false";
      case Type::kWhole:
      case Type::kNumber:
        return Number(key, field, said);
      case Type::kQuantity:
        return Quantity(key, field);
      case Type::kWord:
        if (key == "object.role") return Noted(key + "=", kind_->role);
        if (key == "object.walks") return Noted(key + "=", kind_->walks);
        return Noted(key + "=", dice_.Pick(field.words));
      case Type::kRecord:
        break;
    }
    return Record(RecordRuleOf(field.record));
  }

  std::string Text(const std::string& key) {
    if (key.ends_with(".color")) return dice_.Pick({"red", "navy", "#0f0", "#A0b1c2"});
    if (key == "look.frames") return dice_.Pick({"#", "#./.#", "###/..."});
    return dice_.Pick({"a", "b", "ab"});
  }

  std::string Name(const std::string& key, const Said& said) {
    if (key == "game.name") return InQuotes("random");
    if (key == "object.name") return InQuotes(kind_->name);
    if (key == "object.tags") return InQuotes(kind_->tag);
    if (key == "component.name") {
      return InQuotes(parts_.emplace_back("part" + std::to_string(parts_.size())));
    }
    if (key == "effect.sound") return InQuotes(dice_.Pick(sounds_));
    if (key == "effect.spawn" || key == "CreateOnTrigger.object") {
      return InQuotes(dice_.Pick(kinds_).name);
    }
    if (Has({"counter.counter", "meter.meter", "look.show", "look.color_by"}, key)) {
      return InQuotes(dice_.Pick(counters_));
    }
    if (key.ends_with(".property")) {
      return InQuotes(dice_.Percent(20) ? "hp" : dice_.Pick(kPropertyNames));
    }
    if (key == "query.object" || key == "Colliding.with") return Variable(said);
    if (key == "HasComponent.component") {
      return InQuotes(dice_.Pick(RecordRuleOf("component").types).name);
    }
    if ((key == "Bounce.off" || key == "collision.with") && dice_.Percent(40)) {
      const bool is_wall = has_world_ && dice_.Percent(60);
      return Noted("target ",
                   is_wall ? "walls" : dice_.Pick({"edges", "left", "right", "top", "bottom"}));
    }
    return InQuotes(dice_.Pick(words_.tags));
  }

  std::string Variable(const Said& said) {
    // A variable that nothing can be is a mistake, and many components are on no object.
    const bool is_self = dice_.Percent(said.at("type") == InQuotes("HasComponent") ? 80 : 25);
    return InQuotes(is_self ? "self" : words_.objects.emplace_back(dice_.Pick({"p", "p", "q"})));
  }

  std::string Number(const std::string& key, const FieldRule& field, const Said& said) {
    if (key == "game.lives") Declared("lives");
    if (key == "rates.cycles" || key == "rates.physics") {
      const char* base = said.contains("cycles") ? "cycles" : "frames";
      const int rate = said.contains(base) ? std::stoi(said.at(base)) : 60;
      return std::to_string(rate * dice_.Between(1, 3));
    }
    // An index is used only among many.
    if (key == "object.count") return std::to_string(dice_.Below(dice_.Percent(15) ? 30 : 5));
    const auto [least, most] = UsualRangeOf(key, field);
    return quantities_.Number(field, least, most);
  }

  std::string Quantity(const std::string& key, const FieldRule& field) {
    if (key == "Movement.direction" && dice_.Percent(40)) return Noted("direction ", "keys");
    const Words outside = words_.numbers;
    if (key.starts_with("object.") || key == "CreateOnTrigger.set") {
      words_.numbers.insert(words_.numbers.end(), {"index", "row", "column"});
    } else if (key == "condition.if" && !parts_.empty()) {
      words_.numbers.push_back(dice_.Pick(parts_) + ".active");
    }
    std::string json = quantities_.Quantity(field);
    words_.numbers = outside;
    return json;
  }

  std::string Noted(const std::string& prefix, std::string_view word) {
    features_.insert(InOrder({prefix, word}));
    return InQuotes(word);
  }
  static void Append(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ",") + item;
  }

  Dice dice_;
  bool has_world_;
  Features features_;
  Vocabulary words_;
  QuantityWriter quantities_{dice_, words_, features_};
  std::vector<Kind> kinds_;
  const Kind* kind_ = nullptr;  // The one being written.
  Words parts_;                 // Its named components so far.
  Words counters_ = {"score", "level"};
  Words sounds_;
  int conjunction_depth_ = 0;
};

}  // namespace

RandomFile WriteRandomFile(uint64_t seed) { return FileWriter(seed).Write(); }

}  // namespace odeon::arcade
