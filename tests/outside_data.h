#pragma once

#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace odeon {

// Real files and published answers, which are no part of the project.
inline const std::filesystem::path outside_data = "../shared/data";

// For a SetUp. Where that folder is absent the test is skipped, or with CI=true, fails.
inline void RequireOutsideData() {
  if (exists(outside_data)) return;
  const char* ci = std::getenv("CI");
  ASSERT_FALSE(ci != nullptr && std::string_view(ci) == "true") << outside_data << " is missing";
  GTEST_SKIP() << outside_data << " is missing";
}

class OutsideDataTest : public testing::Test {
 protected:
  void SetUp() override { RequireOutsideData(); }
};

// Each row's values, by the names in the heading.
using Row = std::map<std::string, std::string>;
using Rows = std::vector<Row>;

// A table of that folder, with tabs between its columns.
inline Rows ReadRows(const std::string& name) {
  std::ifstream file(outside_data / name);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("cannot read " + name);
  const std::vector<std::string> heading = absl::StrSplit(line, '\t');
  Rows rows;
  while (std::getline(file, line)) {
    const std::vector<std::string> values = absl::StrSplit(line, '\t');
    Row& row = rows.emplace_back();
    for (size_t i = 0; i < values.size(); ++i) row[heading.at(i)] = values[i];
  }
  return rows;
}

}  // namespace odeon
