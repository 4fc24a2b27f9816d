#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "odeon/engine/entity.h"
#include "odeon/engine/metadata.h"

namespace odeon {

// Something that an impact reported. A field that names a pooled being holds its id, not its row,
// since the being may be gone.
struct Event {
  // Every game's first event: an earlier move of the same step made this actor's impossible.
  static constexpr int kMoveFailed = 0;

  int type = 0;
  std::vector<int32_t> values;

  friend bool operator==(const Event&, const Event&) = default;
};

// What impacts leave besides the state. Whoever only wants the state does without it.
struct Happenings {
  struct Emitted {
    Event event;
    Audience audience;
  };

  void Add(Emitted emitted);
  void ForgetEvents();

  // Of the latest step.
  std::vector<Emitted> events;
  // So that a seat need not go through what the others alone hear: where in `events` are those for
  // more than one actor, and by the row of an actor, those for it alone.
  std::vector<uint32_t> shared;
  std::multimap<int32_t, uint32_t> personal;

  MetadataBoard metadata;  // Of all steps so far.
};

}  // namespace odeon
