#pragma once

// Finding ended matches. A tag stands for a name, a game, an ending and an outcome. Every match has
// the tag without a name, and one for each participant. Any filter is thus a few tags, each with a
// list of ids in order. Like Connection, all of this throws.

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/store.h"

namespace odeon::sqlite {

// For one transaction.
class Tagger {
 public:
  explicit Tagger(Connection& connection) : connection_(connection) {}

  // Returns the match's tags, as a JSON list.
  std::string Tag(const EndedMatch& match);

 private:
  int64_t TagOf(const MatchRecord& record, const Participant& participant);

  Connection& connection_;
  std::map<std::tuple<std::string, std::string, int, int>, int64_t, std::less<>> known_;
};

// Before the match's row is deleted.
void Untag(Connection& connection, const MatchId& id);

// As Store::List.
std::vector<MatchId> Select(Connection& connection, const MatchFilter& filter, int limit);

}  // namespace odeon::sqlite
