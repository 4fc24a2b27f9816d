#include "odeon/games/arcade/file/read_rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "odeon/games/arcade/file/read_quantity.h"

namespace odeon::arcade {
namespace {

bool MustHold(const Query& query) { return !query.negated && query.score.empty(); }

// The bindings that must be made before it can be answered.
uint64_t NeedsOf(const Query& query) {
  uint64_t needs = Bit(query.binding) | Bit(query.second);
  for (const Quantity* quantity : {&query.condition, &query.score}) {
    for (const Operation& operation : quantity->operations) {
      if (operation.binding != kNoBinding) needs |= Bit(operation.binding);
    }
  }
  return needs;
}

class RuleReader {
 public:
  RuleReader(Scope& scope, Activator& rule) : scope_(scope), rule_(rule) {
    kinds_.fill(scope.declared.active);
    kinds_[kSelf] = Bit(scope.kind);
  }

  void Read(const Value& list) {
    std::vector<Record> records;
    for (const Value& item : list.Items()) {
      if (std::optional<Record> record = item.Fields()) records.push_back(*std::move(record));
    }
    // What each variable can be is settled before any formula reads from it.
    for (const Record& record : records) ReadObjects(record);
    for (const int variable : variables_) {
      if (kinds_[variable] == 0) {
        list.Complain(fmt::format("no active object has all that is asked of \"{}\"",
                                  scope_.bindings[variable].name));
      }
      scope_.bindings[variable].kinds |= kinds_[variable] == 0 ? kAllObjects : kinds_[variable];
    }
    for (size_t i = 0; i < records.size(); ++i) ReadValues(records[i], queries_[i]);
    Plan();
    rule_.binds = variables_;
    if (variables_.empty()) return;
    rule_.binds.push_back(kOther);
    scope_.bindings[kOther].kinds |= scope_.bindings[variables_[0]].kinds;
  }

 private:
  int VariableOf(const Value& value) {
    const std::string name = value.Name();
    if (name.empty() || name == "self") return kSelf;
    std::vector<Scope::Binding>& bindings = scope_.bindings;
    const int binding = static_cast<int>(std::ranges::find(bindings, name, &Scope::Binding::name) -
                                         bindings.begin());
    if (IsReservedTag(name) || scope_.declared.tags.contains(name)) {
      value.Complain(fmt::format("\"{}\" is taken; a variable needs a name of its own", name));
      return kSelf;
    }
    if (binding == kBindings) {
      value.Complain(fmt::format("a component's rules may have {} variables", kBindings - 2));
      return kSelf;
    }
    if (binding == std::ssize(bindings)) bindings.push_back({name});
    if (std::ranges::count(variables_, binding) == 0) variables_.push_back(binding);
    return binding;
  }

  Kinds KindsWithComponent(const Value& value) const {
    const std::map<std::string, Kinds>& owners = scope_.declared.owners;
    const std::string name = value.Name();
    if (const auto found = owners.find(Folded(name)); found != owners.end()) return found->second;
    if (!name.empty()) value.ComplainOfWord(name, "component", scope_.declared.component_words);
    return kAllObjects;
  }

  void ReadObjects(const Record& record) {
    Query& query = queries_.emplace_back();
    query.binding = VariableOf(record["object"]);
    query.negated = record["not"].Flag();
    const std::string_view type = record.type_name();
    if (type == "Colliding") {
      query.type = Query::Type::kColliding;
      query.second = VariableOf(record["with"]);
    } else if (type == "HasComponent") {
      query.kinds = KindsWithComponent(record["component"]);
    } else if (type == "HasTag") {
      query.kinds = scope_.TargetOf(record["tag"], Scope::kObjects).kinds;
      if (query.kinds == 0) query.kinds = kAllObjects;
    } else {
      query.type = Query::Type::kHolds;
    }
    if (query.type == Query::Type::kIsKind && !record.Has("score") && query.binding != kSelf) {
      kinds_[query.binding] &= query.negated ? ~query.kinds : query.kinds;
    }
  }

  void ReadValues(const Record& record, Query& query) const {
    query.score = ReadQuantity(record["score"], scope_, Draw::kOnceForEachObject);
    if (query.type == Query::Type::kColliding)
      scope_.Watch(kinds_[query.binding], kinds_[query.second]);
    if (query.type != Query::Type::kHolds) return;
    const Value name = record["property"];
    const int property = scope_.PropertyOf(name.Name(), kinds_[query.binding], name);
    query.condition =
        ReadComparison({Operation::Code::kProperty, query.binding, property}, record, scope_);
  }

  // A variable that must touch a bound one has few candidates, and so goes first.
  JoinStep NextStep(uint64_t open) const {
    for (const Query& query : queries_) {
      if (query.type != Query::Type::kColliding || !MustHold(query)) continue;
      for (const auto& [next, known] :
           {std::pair(query.binding, query.second), std::pair(query.second, query.binding)}) {
        if ((open & Bit(next)) != 0 && (open & Bit(known)) == 0) return {next, kinds_[next], known};
      }
    }
    const int next = std::countr_zero(open);
    return {next, kinds_[next]};
  }

  void Plan() {
    uint64_t open = 0;
    for (const int variable : variables_) open |= Bit(variable);
    rule_.join.emplace_back();
    while (true) {
      std::erase_if(queries_, [&](const Query& query) {
        const bool ready = (NeedsOf(query) & open) == 0;
        if (ready) rule_.join.back().queries.push_back(query);
        return ready;
      });
      if (open == 0) return;
      open &= ~Bit(rule_.join.emplace_back(NextStep(open)).binding);
    }
  }

  Scope& scope_;
  Activator& rule_;
  std::vector<int> variables_;
  std::array<Kinds, kBindings> kinds_{};
  std::vector<Query> queries_;
};

}  // namespace

void ReadRule(const Record& record, Scope& scope, Activator& rule) {
  rule.type = Activator::Type::kRule;
  rule.amount = ReadQuantity(record["at_least"], scope, Draw::kOnceForEachObject);
  RuleReader(scope, rule).Read(record["match"]);
  scope.has_score = true;
}

}  // namespace odeon::arcade
