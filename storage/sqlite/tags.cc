#include "odeon/storage/sqlite/tags.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <functional>

namespace odeon::sqlite {
namespace {

std::vector<int64_t> Column(Query&& rows) {
  std::vector<int64_t> numbers;
  while (rows.Next()) numbers.push_back(rows.Integer(0));
  return numbers;
}

}  // namespace

int64_t Tagger::TagOf(const MatchRecord& record, const Participant& participant) {
  const auto key = std::tie(participant.name, record.game, record.end, participant.outcome);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  const auto& [name, game, end, outcome] = key;
  int64_t tag = connection_.Integer(
      "SELECT tag FROM tags WHERE name = CAST(? AS TEXT) AND game = CAST(? AS TEXT) AND ending = ? "
      "AND outcome = ?",
      name, game, end, outcome);
  if (tag == 0) {
    connection_.Run("INSERT INTO tags VALUES (NULL, CAST(? AS TEXT), CAST(? AS TEXT), ?, ?)", name,
                    game, end, outcome);
    tag = connection_.Integer("SELECT last_insert_rowid()");
  }
  return known_[key] = tag;
}

std::string Tagger::Tag(const EndedMatch& match) {
  std::vector<int64_t> tags = {TagOf(match.record, {})};
  for (const Participant& each : match.participants) tags.push_back(TagOf(match.record, each));
  std::ranges::sort(tags);
  tags.erase(std::ranges::unique(tags).begin(), tags.end());
  for (const int64_t tag : tags)
    connection_.Run("INSERT INTO tagged VALUES (?, ?)", tag, match.record.id);
  return "[" + absl::StrJoin(tags, ",") + "]";
}

void Untag(Connection& connection, const MatchId& id) {
  for (const int64_t tag : Column(connection.Select(
           "SELECT value FROM json_each((SELECT tags FROM matches WHERE id = ?))", id))) {
    connection.Run("DELETE FROM tagged WHERE tag = ? AND match_id = ?", tag, id);
    connection.Run(
        "DELETE FROM tags WHERE tag = ?1 AND NOT EXISTS (SELECT 1 FROM tagged WHERE tag = ?1)",
        tag);
  }
}

std::vector<MatchId> Select(Connection& connection, const MatchFilter& filter, int limit) {
  std::vector<MatchId> ids;
  if (limit <= 0) return ids;
  MatchId after = filter.after;
  MatchId before;
  before.bytes.fill(0xff);
  before = filter.before.value_or(before);
  for (const int64_t tag : Column(connection.Select(
           "SELECT tag FROM tags WHERE name = CAST(?1 AS TEXT) AND CAST(?2 AS TEXT) IN ('', game) "
           "AND ?3 IN (0, ending) AND ?4 IN (0, outcome)",
           filter.name, filter.game, filter.end, filter.outcome))) {
    Query rows = connection.Select(filter.newest_first
                                       ? "SELECT match_id FROM tagged WHERE tag = ? AND match_id > "
                                         "? AND match_id < ? ORDER BY match_id DESC LIMIT ?"
                                       : "SELECT match_id FROM tagged WHERE tag = ? AND match_id > "
                                         "? AND match_id < ? ORDER BY match_id LIMIT ?",
                                   tag, after, before, limit);
    while (rows.Next()) ids.push_back(rows.Id(0));
    filter.newest_first ? std::ranges::sort(ids, std::greater()) : std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    if (std::ssize(ids) < limit) continue;
    // Later tags need only be read as far as this page reaches.
    ids.resize(limit);
    (filter.newest_first ? after : before) = ids.back();
  }
  return ids;
}

}  // namespace odeon::sqlite
