#include "odeon/engine/metadata.h"

#include <utility>

namespace odeon {

void MetadataBoard::Write(const Metadata& metadata, Audience audience) {
  Key key{metadata.subject, metadata.key, audience.scope, audience.actor.row};
  if (metadata.value.empty()) {
    entries_.erase(key);
  } else {
    entries_[std::move(key)] = std::make_shared<const std::string>(metadata.value);
  }
}

void MetadataBoard::EraseAbout(const Subject& subject) {
  entries_.erase(From(subject), From({subject.type, subject.index, subject.row + 1}));
}

MetadataBoard::Entries::const_iterator MetadataBoard::From(const Subject& subject) const {
  return entries_.lower_bound({subject, "", Audience::Scope::kEveryone, 0});
}

}  // namespace odeon
