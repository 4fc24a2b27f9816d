// Usage: odeon_corpus FOLDER. Writes sound inputs for the fuzzer to start from.

#include <filesystem>
#include <fstream>

#include "odeon/services/replays/replay_file.h"
#include "replays/random_match.h"

int main(int argc, char** argv) {
  namespace hosting = odeon::hosting;
  if (argc != 2) return 2;
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder);
  for (const std::string& game : hosting::ListedGames()) {
    const hosting::RandomMatch match(game, 1);
    std::ofstream(folder / (game + ".log")) << match.log.SerializeAsString();
    std::ofstream(folder / (game + ".page")) << match.Page().SerializeAsString();
    std::ofstream(folder / (game + ".replay"))
        << hosting::FileHeader() << hosting::Pack(match.Page());
  }
}
