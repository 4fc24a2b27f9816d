#pragma once

// Short ways for a test to upload games.

#include <string>
#include <vector>

#include "game_files.h"
#include "services/harness/client.h"

namespace odeon::harness {

// An AddGameRequest, to which more fields may be added.
inline std::string Upload(const std::string& json) { return Field("source", json); }

// Returns the version.
inline uint32_t AddGame(const Client& client, const std::string& json,
                        const std::string& more = "") {
  const auto response = client.Get<v1::AddGameResponse>(Upload(json) + more);
  if (!response.has_game()) throw std::runtime_error(TextOf(response));
  return response.game().version();
}

// As in "game: 'dot' version: 7 ".
inline std::string Versioned(const std::string& game, uint32_t version) {
  return Field("game", game) + "version: " + std::to_string(version) + " ";
}

inline std::vector<std::string> UploadedNames(const Client& client) {
  const auto listed = client.Get<v1::ListGamesResponse>("page_size: 1000");
  std::vector<std::string> names;
  for (const v1::Game& game : listed.games()) {
    if (game.uploaded()) names.push_back(game.name());
  }
  return names;
}

}  // namespace odeon::harness
