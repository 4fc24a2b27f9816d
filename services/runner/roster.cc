#include "odeon/services/runner/roster.h"

#include <utility>

namespace odeon::hosting {

void Roster::Add(HostedMatch& match) {
  for (const std::string& player : match.fixture().start.players()) {
    if (!player.empty()) players_[player].matches.emplace(match.id(), &match);
  }
}

void Roster::Remove(const HostedMatch& match) {
  for (const std::string& player : match.fixture().start.players()) {
    const auto entry = players_.find(player);
    if (entry == players_.end()) continue;
    entry->second.matches.erase(match.id());
    DropIfIdle(entry);
  }
}

Session* Roster::Enter(const std::string& player, Session& session, const v1::Take& take) {
  Entry& entry = players_[player];
  entry.take = take;
  return std::exchange(entry.session, &session);
}

bool Roster::Leave(const std::string& player, const Session& session) {
  const auto entry = players_.find(player);
  if (entry == players_.end() || entry->second.session != &session) return false;
  entry->second.session = nullptr;
  DropIfIdle(entry);
  return true;
}

void Roster::DropIfIdle(Entries::iterator entry) {
  if (entry->second.session == nullptr && entry->second.matches.empty()) players_.erase(entry);
}

Roster::Matches Roster::MatchesOf(const std::string& player) const {
  const auto entry = players_.find(player);
  return entry == players_.end() ? Matches() : entry->second.matches;
}

void Roster::Seat(HostedMatch& match, const std::string* only) const {
  const auto& players = match.fixture().start.players();
  for (int seat = 0; seat < players.size(); ++seat) {
    const auto entry = players_.find(players[seat]);
    if (entry == players_.end() || entry->second.session == nullptr) continue;
    if (only != nullptr && *only != players[seat]) continue;
    match.Seat(*entry->second.session, seat, entry->second.take);
  }
}

}  // namespace odeon::hosting
