#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/games/arcade/file/grammar.h"
#include "odeon/games/arcade/game_file.h"
#include "odeon/games/arcade/geometry/fixed.h"

namespace odeon::arcade {

// Gathers a file's mistakes, each once.
class Mistakes {
 public:
  void Add(const std::string& path, const std::string& problem);
  bool empty() const { return list_.empty(); }
  // Past this, nothing is gained by reading on.
  bool full() const { return full_; }
  // Whether there is still time to look for the nearest of these to a word, which is slow.
  bool AffordsNearest(std::string_view word, std::span<const std::string> known);
  // By path.
  std::vector<Mistake> Take() &&;

 private:
  std::vector<Mistake> list_;
  std::set<std::pair<std::string, std::string>> seen_;
  size_t repeats_ = 0;
  size_t nearest_work_ = 0;
  bool full_ = false;
};

class Record;

// A place in the file, read by its rule. What breaks the rule is reported and read as something
// harmless, so that reading goes on to the other mistakes. It borrows the JSON.
class Value {
 public:
  Value(const nlohmann::json* json, const FieldRule& rule, std::string path, Mistakes& mistakes)
      : json_(json), rule_(&rule), path_(std::move(path)), mistakes_(&mistakes) {}

  // False if the file leaves it out and it has no default.
  explicit operator bool() const { return json_ != nullptr; }
  const FieldRule& rule() const { return *rule_; }

  bool can_complain() const { return !mistakes_->full(); }
  void Complain(const std::string& problem) const { mistakes_->Add(path_, problem); }
  // `"fsat" is not a speed; did you mean "fast"?`
  void ComplainOfWord(std::string_view word, std::string_view what,
                      std::span<const std::string> known) const;

  bool Flag() const;
  int Whole() const { return static_cast<int>(Number() / kOne); }
  Fixed Number() const;
  std::string Text() const;
  // In lower case. Empty if it is no name.
  std::string Name() const;
  // Its place among the rule's words.
  int Word() const;
  template <class Enum>
  Enum Word() const {
    return static_cast<Enum>(Word());
  }

  std::vector<Value> Items() const;
  // By key, in lower case.
  std::vector<std::pair<std::string, Value>> Entries() const;
  // Nothing if it is absent, or too wrong to read.
  std::optional<Record> Fields() const;

  // The same, with the words of that field of `record` if there is one.
  Value As(const RecordRule& record, std::string_view field) const;
  const Unit& unit() const { return *(words_ == nullptr ? rule_ : words_)->unit; }

  // For quantities. Null unless it is text.
  const std::string* AsText() const;
  // The ends of `[low, high]`. Empty unless it is a list.
  std::vector<Value> AsRange() const;

 private:
  friend class Record;

  Value Inside(const nlohmann::json& json, const std::string& step) const;
  void Expected(std::string_view what) const;
  std::string NameOf(const std::string& text) const;
  const RecordRule* TypeOf(const RecordRule& family) const;

  const nlohmann::json* json_;
  const FieldRule* rule_;
  const FieldRule* words_ = nullptr;
  std::string path_;
  Mistakes* mistakes_;
};

// A JSON object whose keys have been checked.
class Record {
 public:
  // The rule must have that field.
  Value operator[](std::string_view field) const;
  bool HasField(std::string_view field) const { return Find(field) != nullptr; }
  // Whether the file itself says it.
  bool Has(std::string_view field) const;
  // Its place among the rule's types, and its name.
  int type() const { return static_cast<int>(type_ - rule_->types.data()); }
  std::string_view type_name() const { return type_->name; }
  void Complain(const std::string& problem) const { value_.Complain(problem); }

 private:
  friend class Value;

  Record(Value value, const RecordRule& rule, const RecordRule* type);
  const FieldRule* Find(std::string_view field) const;
  std::vector<const FieldRule*> AllFields() const;
  void ReadKeys();

  Value value_;
  const RecordRule* rule_;
  const RecordRule* type_;
  std::vector<std::pair<std::string_view, Value>> given_;
};

}  // namespace odeon::arcade
