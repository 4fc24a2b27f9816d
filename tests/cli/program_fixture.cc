#include "cli/program_fixture.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace odeon {
namespace {

using testing::AllOf;
using testing::Field;
using testing::HasSubstr;

MATCHER(IsOneLine, "") { return std::ranges::count(arg, '\n') == 1 && arg.ends_with('\n'); }

}  // namespace

ProgramTest::ProgramTest()
    : program_(ODEON_PROGRAM),
      environment_({{"HOME", home()},
                    {"XDG_DATA_HOME", home() / "share"},
                    {"ODEON_DATA", ""},
                    {"ODEON_SERVER", ""},
                    {"ODEON_TOKEN", ""},
                    {"ODEON_TLS_CA", ""},
                    {"GRPC_VERBOSITY", ""}}) {}

void ProgramTest::SetVariable(const std::string& name, const std::string& value) {
  environment_[name] = value;
}

void ProgramTest::UseOwnGames(bool own) { program_ = own ? OWN_GAMES_PROGRAM : ODEON_PROGRAM; }

std::unique_ptr<Process> ProgramTest::Start(Words words) const {
  words.insert(words.begin(), program_);
  return std::make_unique<Process>(std::move(words), environment_);
}

Outcome ProgramTest::Run(Words words, const std::string& input) const {
  const std::unique_ptr<Process> process = Start(std::move(words));
  process->Type(input);
  return process->Finish();
}

std::vector<Record> ProgramTest::Records(Words words) const {
  words.emplace_back("--json");
  const Outcome outcome = Run(std::move(words));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return ParseLines(outcome.out);
}

Record ProgramTest::OnlyRecord(Words words) const {
  const std::vector<Record> records = Records(std::move(words));
  EXPECT_EQ(records.size(), 1);
  return records.at(0);
}

RunningServer ProgramTest::Serve(const Words& flags) const {
  Words words = {"serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--json"};
  words.insert(words.end(), flags.begin(), flags.end());
  std::unique_ptr<Process> process = Start(std::move(words));
  const Record ready = Record::parse(process->AwaitOutput("\n"));
  return {.process = std::move(process), .grpc = ready.at("grpc"), .http = ready.at("http")};
}

std::vector<Record> ParseLines(const std::string& text) {
  std::vector<Record> records;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) records.push_back(Record::parse(line));
  return records;
}

testing::Matcher<Outcome> FailsWith(int status, const std::string& text) {
  return AllOf(Field("status", &Outcome::status, status),
               Field("err", &Outcome::err, AllOf(IsOneLine(), HasSubstr(text))));
}

testing::Matcher<Outcome> Prints(const std::string& text) {
  return AllOf(Field("status", &Outcome::status, 0), Field("out", &Outcome::out, HasSubstr(text)));
}

void PrintTo(const Outcome& outcome, std::ostream* stream) {
  *stream << "status " << outcome.status << ", signal " << outcome.signal << "\nout:\n"
          << outcome.out << "\nerr:\n"
          << outcome.err;
}

}  // namespace odeon
