#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace odeon {
namespace {

// Without indentation, and with a line break before each line and after the last.
std::string Flatten(const std::vector<std::string>& lines) {
  std::string text = "\n";
  for (const std::string& line : lines) {
    text += line.substr(std::min(line.find_first_not_of(' '), line.size())) + '\n';
  }
  return text;
}

std::vector<std::string> LinesOf(const std::filesystem::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

struct Quotation {
  std::string file;
  std::vector<std::string> lines;
};

// A page's blocks of C++ and CMake. Each is from the example's file that was last linked to.
std::vector<Quotation> QuotationsIn(const std::filesystem::path& page) {
  const std::string link = "](../examples/";
  std::vector<Quotation> quotations;
  std::string file;
  bool quoting = false;
  for (const std::string& line : LinesOf(page)) {
    if (line.starts_with("```")) {
      quoting = line == "```cpp" || line == "```cmake";
      if (quoting) quotations.push_back({.file = file});
    } else if (quoting) {
      quotations.back().lines.push_back(line);
    } else if (const size_t at = line.rfind(link); at != std::string::npos) {
      const size_t start = at + link.size();
      file = "examples/" + line.substr(start, line.find(')', start) - start);
    }
  }
  return quotations;
}

void ExpectTrueQuotations(const std::filesystem::path& page) {
  const std::vector<Quotation> quotations = QuotationsIn(page);
  EXPECT_FALSE(quotations.empty());
  for (const auto& [file, lines] : quotations) {
    EXPECT_NE(Flatten(LinesOf(file)).find(Flatten(lines)), std::string::npos)
        << page << " quotes what is not in \"" << file << "\":" << Flatten(lines);
  }
}

TEST(Tutorial, OfAGameQuotesItsExample) { ExpectTrueQuotations("docs/write-a-game.md"); }

TEST(Tutorial, OfABotQuotesItsExample) { ExpectTrueQuotations("docs/write-a-bot.md"); }

}  // namespace
}  // namespace odeon
