#include "odeon/games/built_in.h"

#include "odeon/games/arcade/built_in.h"
#include "odeon/games/generators.h"

namespace odeon {

// Each is defined in a file of its name. They are declared here, and in no header, so that adding a
// game rebuilds only this list.
GameDefinition Chess();
GameDefinition CoffeeMarket();
GameDefinition ConnectFour();
GameDefinition Goofspiel();
GameDefinition KuhnPoker();
GameDefinition LeducPoker();
GameDefinition Othello();
GameDefinition Skirmish();
GameDefinition Sokoban();
GameDefinition TicTacToe();

Catalogue BuiltInGames() {
  Catalogue catalogue;
  for (const auto define : {Chess, CoffeeMarket, ConnectFour, Goofspiel, KuhnPoker, LeducPoker,
                            Othello, Skirmish, Sokoban, TicTacToe}) {
    catalogue.Add(define());
  }
  for (const GameDefinition& each : arcade::BuiltInGames()) catalogue.Add(each);
  for (const GeneratorDefinition& each : BuiltInGenerators()) catalogue.AddGenerator(each);
  return catalogue;
}

}  // namespace odeon
