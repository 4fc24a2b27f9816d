// Usage: stable_host FOLDER sandbox|bare SCRIPT
//
// Keeps one shell script running as an entrant, until its own input ends.

#include <iostream>
#include <string_view>

#include "odeon/cli/entrants/stable.h"

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const std::filesystem::path folder = argv[1];
  const auto stable = odeon::cli::Stable::Start(
      {{.name = "ann", .words = {"/bin/sh", "-c", argv[3]}, .log = folder / "logs/ann.log"}},
      {.folder = folder, .sandbox = std::string_view(argv[2]) == "sandbox"});
  if (!stable.ok()) {
    std::cerr << stable.status().message() << '\n';
    return 1;
  }
  std::cin.get();
}
