#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "odeon/engine/entity.h"

namespace odeon {

// What a piece of metadata is attached to.
struct Subject {
  enum class Type : uint8_t { kEntity, kAction, kSeat };

  Type type = Type::kEntity;
  int index = 0;    // The kind, the action or the seat.
  int32_t row = 0;  // Of an entity. 0 is the scene, or every entity of the kind.

  friend auto operator<=>(const Subject&, const Subject&) = default;
};

// Text for renderers and controllers. Rules can write it and have no way to read it.
struct Metadata {
  Subject subject;
  std::string key;
  std::string value;  // Empty where the key has been removed.

  friend bool operator==(const Metadata&, const Metadata&) = default;
};

// The latest metadata of one match, for every audience. It is no part of the state.
class MetadataBoard {
 public:
  // Audiences are kept apart, so that a private write cannot be noticed by its hiding a public one.
  using Key = std::tuple<Subject, std::string, Audience::Scope, int32_t>;
  using Entries = std::map<Key, std::shared_ptr<const std::string>>;

  // An empty value removes the key.
  void Write(const Metadata& metadata, Audience audience);
  void EraseAbout(const Subject& subject);

  const Entries& entries() const { return entries_; }
  // The first entry about `subject` or about a later one.
  Entries::const_iterator From(const Subject& subject) const;

 private:
  Entries entries_;
};

}  // namespace odeon
