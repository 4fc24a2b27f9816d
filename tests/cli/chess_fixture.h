#pragma once

#include <filesystem>
#include <string>

#include "cli/file_contents.h"
#include "cli/program_fixture.h"

namespace odeon {

// For tests that seat engines.
class ChessTest : public ProgramTest {
 protected:
  // The BOT of fake_engine.cc. Each of `parameters` begins with a comma.
  static std::string Fake(const std::string& parameters = "") {
    const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    return "uci:" + (folder / "fake_engine").string() + parameters;
  }
};

}  // namespace odeon
