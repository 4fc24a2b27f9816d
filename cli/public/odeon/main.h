#pragma once

#include <odeon/game.h>

#include <vector>

namespace odeon {

// The whole command line, with `games` and `generators` beside the built-in ones. Returns the exit
// status.
//
//   int main(int argc, char** argv) { return odeon::Main(argc, argv, {MyGame()}); }
//
// It takes over standard output and the signals SIGINT, SIGTERM and SIGPIPE, so call it once.
int Main(int argc, const char* const* argv, std::vector<GameDefinition> games = {},
         std::vector<GeneratorDefinition> generators = {});

}  // namespace odeon
