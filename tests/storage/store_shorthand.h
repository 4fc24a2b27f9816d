#pragma once

#include <gmock/gmock.h>

#include <array>
#include <initializer_list>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "odeon/storage/store.h"

// Short ways for a test to write to a store and read it back.

namespace odeon {

MATCHER(IsOk, "is OK") { return arg.ok(); }

MATCHER_P2(FailsWith, code, text, "") {
  return arg.code() == code && std::string(arg.message()).find(text) != std::string::npos;
}

// They rise with `number`.
inline MatchId Id(int number, uint8_t shard = 0) {
  return MatchId::After({}, 1'700'000'000'000 + number, shard, 0);
}

inline std::string Journal(std::initializer_list<LogPart> parts) {
  std::string row;
  for (const LogPart& part : parts) AppendToJournal(row, part.id, part.offset, part.bytes);
  return row;
}

inline EndedMatch Ended(const MatchId& id, std::string tail, uint64_t tail_offset = 0) {
  return {.record = {.id = id, .game = "nim", .end = 1, .summary = "summary"},
          .tail_offset = tail_offset,
          .tail = std::move(tail)};
}

inline absl::Status Commit(Store& store, const Writes& writes) {
  return store.Commit(std::array{&writes});
}

inline std::vector<MatchId> Listed(Store& store, const MatchId& after = {}, int limit = 1000) {
  const std::vector<MatchRecord> records = store.List({.after = after}, limit).value();
  std::vector<MatchId> ids;
  ids.reserve(records.size());
  for (const MatchRecord& record : records) ids.push_back(record.id);
  return ids;
}

// The whole log, or the error.
inline std::string LogOf(Store& store, const MatchId& id) {
  std::string log;
  const absl::Status status = store.ReadLog(id, 0, [&](std::string_view part) {
    log += part;
    return true;
  });
  return status.ok() ? log : status.ToString();
}

struct Live {
  MatchId id;
  std::string log;
  uint64_t tail_offset = 0;
  bool cut = false;

  friend bool operator==(const Live&, const Live&) = default;
  friend void PrintTo(const Live& live, std::ostream* out) {
    *out << live.id.text() << ' ' << testing::PrintToString(live.log) << ' ' << live.tail_offset
         << (live.cut ? " cut" : "");
  }
};

inline std::vector<Live> Recover(Store& store) {
  std::vector<Live> matches;
  EXPECT_THAT(store.Recover([&](LiveLog log) {
    matches.push_back({log.id, std::move(log.bytes), log.tail_offset, log.cut});
  }),
              IsOk());
  return matches;
}

}  // namespace odeon
