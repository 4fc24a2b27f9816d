// Usage: odeon_world_corpus FOLDER. Writes sound inputs for the fuzzer to start from.

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "worlds/files/random_file.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder);
  for (const std::string_view format : odeon::kFormats) {
    for (int seed = 0; seed < 20; ++seed) {
      std::ofstream(folder / fmt::format("{}.{}", seed, format))
          << odeon::WriteRandomFile(format, seed).ForFuzzer();
    }
  }
}
