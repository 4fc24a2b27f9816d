// Prints its compiler, and then the signature of every test game.

#include <iostream>

#include "games/signature.h"
#include "games/test_games.h"

int main() {
  std::cout << __VERSION__ << '\n';
  const odeon::Catalogue games = odeon::TestGames();
  for (const odeon::GameDefinition* game : games.Latest()) {
    std::cout << game->name << ' '
              << odeon::Signature(games.Build(game->name, game->version, {}).value()) << '\n';
  }
}
