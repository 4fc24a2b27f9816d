#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "odeon/storage/store.h"

// Reads what AppendToJournal wrote, and puts logs together. For implementations of Store.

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

// Parts of a log, joined up to the first gap.
struct JoinedLog {
  LogPart part;
  bool cut = false;

  void Add(uint64_t offset, std::string_view bytes) { cut = cut || !Extend(part, offset, bytes); }
};

// Does Store::ReadLog. `find_tail` gives nothing unless the match has ended. `segment` gives the
// bytes from an offset to the end of its segment, which must not lie past `limit`.
absl::Status VisitLog(
    const MatchId& id, const std::function<absl::StatusOr<std::optional<LogPart>>()>& find_tail,
    const std::function<absl::StatusOr<std::string>(uint64_t offset, uint64_t limit)>& segment,
    uint64_t from, const std::function<bool(std::string_view part)>& visit);

}  // namespace odeon
