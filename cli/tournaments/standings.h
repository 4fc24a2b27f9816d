#pragma once

// A tournament as it stands, for people and as JSON.

#include <absl/status/statusor.h>

#include <string>

#include "odeon/cli/json.h"
#include "odeon/cli/output.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/usage.h"

namespace odeon::cli {

// "NAME", of a tournament. It borrows `name`.
Parameter TournamentArgument(std::string& name);
// An unknown name is wrong usage.
absl::StatusOr<v1::Tournament> FetchTournament(const Remote& remote, const std::string& name);

// The protocol's name of a value, in lower case and without that of its type: "round_robin".
std::string WordFor(v1::Format format);
std::string WordFor(v1::Stage stage);
std::string WordFor(v1::EntrantStatus status);
std::string WordFor(v1::GameStatus status);

bool HasLeft(const v1::Placing& placing);

// "3.5", with no more decimals than it takes, up to three.
std::string PointsText(double points);
// "12 of 40", or "12" where the number is open.
std::string GamesText(const v1::Tournament& tournament);
// One line without its end: "cup: connect_four, swiss, round 2 of 5, 12 of 40 games".
std::string Headline(const v1::Tournament& tournament);
// One line without its end.
std::string TestLine(const v1::TestProgress& test);
// A heading, and a row for each of the first so many.
std::string StandingsText(const v1::Tournament& tournament, int rows);

// Without the standings.
Json ToJson(const v1::Tournament& tournament);
Json ToJson(const v1::Placing& placing, const v1::Tournament& tournament);

// All of it: a JSON line for each entrant, or the headline and the table.
void PrintStandings(const v1::Tournament& tournament, Output& output);

}  // namespace odeon::cli
