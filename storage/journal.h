#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "odeon/storage/store.h"

// Reads what AppendToJournal wrote. For implementations of Store.

namespace odeon {

// A view into a journal row.
struct JournalPart {
  MatchId id;
  uint64_t offset = 0;
  std::string_view bytes;

  bool marks_end() const { return offset == 0 && bytes.empty(); }
};

// Removes the first part from `row`. Returns nothing if the row does not begin with a whole one.
std::optional<JournalPart> TakeJournalPart(std::string_view& row);

// Appends to `part` whatever lies past its end of `bytes`, which stand at `offset` in the same log.
// Returns false, changing nothing, if that would leave a gap.
bool Extend(LogPart& part, uint64_t offset, std::string_view bytes);

}  // namespace odeon
