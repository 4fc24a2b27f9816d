#pragma once

#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/store.h"
#include "odeon/storage/tournament_store.h"

// What TournamentStore describes. Like Connection, these throw. The writes need a transaction.

namespace odeon::sqlite {

// 0 if the name is taken.
int64_t AddTournament(Connection& connection, const std::string& name, const std::string& acts);
void AddActs(Connection& connection, int64_t id, int64_t sequence, const std::string& acts,
             const TournamentArchive* archive);
// Adds nothing to a tournament that is deleted.
void AddTournamentResult(Connection& connection, const EndedMatch& match);
bool EraseTournament(Connection& connection, int64_t id);

std::vector<TournamentRecord> ListTournaments(Connection& connection, const std::string& first,
                                              int limit);
std::vector<TournamentRecord> ListUnfinishedTournaments(Connection& connection);
std::string ReadStandings(Connection& connection, int64_t id);
std::vector<std::string> ReadActs(Connection& connection, int64_t id, int64_t first, int limit);
std::vector<TournamentResult> ReadResults(Connection& connection, int64_t id, const MatchId& after,
                                          int limit);

}  // namespace odeon::sqlite
