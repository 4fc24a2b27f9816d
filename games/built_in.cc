#include "odeon/games/built_in.h"

#include "odeon/games/generators.h"

namespace odeon {

// Each is defined in a file of its name. They are declared here, and in no header, so that adding a
// game rebuilds only this list.
GameDefinition Chess();
GameDefinition ConnectFour();
GameDefinition Goofspiel();
GameDefinition KuhnPoker();
GameDefinition LeducPoker();
GameDefinition Othello();
GameDefinition Skirmish();
GameDefinition TicTacToe();

Catalogue BuiltInGames() {
  Catalogue catalogue;
  for (const auto define :
       {Chess, ConnectFour, Goofspiel, KuhnPoker, LeducPoker, Othello, Skirmish, TicTacToe}) {
    catalogue.Add(define());
  }
  for (const GeneratorDefinition& each : BuiltInGenerators()) catalogue.AddGenerator(each);
  return catalogue;
}

}  // namespace odeon
