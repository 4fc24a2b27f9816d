#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_map.h>

#include <string>

#include "odeon/services/runner/hosted_match.h"

namespace odeon::hosting {

// One worker's matches by player, and the stream on which each player takes its seats.
class Roster {
 public:
  using Matches = absl::btree_map<MatchId, HostedMatch*>;

  void Add(HostedMatch& match);
  void Remove(const HostedMatch& match);

  // The player's seats go to `session` from now on. Returns the session that they went to, or null.
  Session* Enter(const std::string& player, Session& session, const v1::Take& take);
  // True if they went to that session, and now go to none.
  bool Leave(const std::string& player, const Session& session);

  Matches MatchesOf(const std::string& player) const;
  // Gives the seats of `only`, or of every player, to their streams. Passes on what the rules
  // throw.
  void Seat(HostedMatch& match, const std::string* only = nullptr) const;

 private:
  struct Entry {
    Matches matches;
    Session* session = nullptr;
    v1::Take take;
  };
  using Entries = absl::flat_hash_map<std::string, Entry>;

  void DropIfIdle(Entries::iterator entry);

  Entries players_;
};

}  // namespace odeon::hosting
