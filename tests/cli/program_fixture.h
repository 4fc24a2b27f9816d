#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "cli/process.h"
#include "temporary_folder.h"

namespace odeon {

using Record = nlohmann::json;

// `odeon serve` on free ports, once it is ready.
struct RunningServer {
  std::unique_ptr<Process> process;
  std::string grpc;
  std::string http;
};

// Runs the real program, with a home of its own that lasts as long as the test.
class ProgramTest : public testing::Test {
 protected:
  ProgramTest();

  const std::filesystem::path& home() const { return home_.path(); }
  // The default one. It does not exist until a command needs it.
  std::filesystem::path data_folder() const { return home() / "share/odeon"; }

  // These hold for the processes that are started later.
  void SetVariable(const std::string& name, const std::string& value);
  // In place of `odeon`: a program that has "nim", "broken" and those of TestGames() too.
  void UseOwnGames(bool own = true);

  std::unique_ptr<Process> Start(Words words) const;
  Outcome Run(Words words, const std::string& input = "") const;
  // Adds --json, and expects success.
  std::vector<Record> Records(Words words) const;
  // The same, and expects one line.
  Record OnlyRecord(Words words) const;
  RunningServer Serve(const Words& flags = {}) const;

 private:
  TemporaryFolder home_;
  std::string program_;
  Environment environment_;
};

// One for each line. Throws if one is no JSON.
std::vector<Record> ParseLines(const std::string& text);

// That status, and on standard error one line that holds `text`.
testing::Matcher<Outcome> FailsWith(int status, const std::string& text);
// Status 0, with `text` somewhere on standard output.
testing::Matcher<Outcome> Prints(const std::string& text);

void PrintTo(const Outcome& outcome, std::ostream* stream);

}  // namespace odeon
