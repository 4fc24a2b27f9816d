// Reading and writing CSV, and the results in it.

#include <absl/strings/str_join.h>
#include <gmock/gmock.h>

#include <sstream>

#include "odeon/cli/results/result_text.h"
#include "odeon/cli/tables/csv_writer.h"
#include "odeon/cli/tables/table_reader.h"

namespace odeon::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Read {
  explicit Read(const std::string& text) {
    const std::vector<TableColumn> columns = {
        {{"name", "player name"}}, {{"club"}}, {{"bot"}, false}};
    std::istringstream input(text);
    const auto read = ReadTable(input, "t.csv", columns, [&](const TableRow& row) {
      const std::vector<std::string> cells(row.cells.begin(), row.cells.end());
      rows.push_back(absl::StrJoin(cells, "|"));
      lines.push_back(row.line);
      return cells[0] == "refused" ? absl::InvalidArgumentError("not that") : absl::OkStatus();
    });
    error = std::string(read.status().message());
    if (read.ok()) notes = *read;
    EXPECT_TRUE(read.ok() || absl::IsFailedPrecondition(read.status()));
  }

  std::vector<std::string> rows;
  std::vector<int64_t> lines;
  std::string error;
  std::vector<std::string> notes;
};

TEST(Table, IsTheSameHoweverItWasSaved) {
  for (const std::string text : {
           "name,club\nZoë,\"A, B\"\nBo,\n",
           "name,club\nZoë,\"A, B\"\nBo",
           "\xef\xbb\xbf\"name\",\"club\"\r\n\"Zoë\",\"A, B\"\r\n\"Bo\",\"\"\r\n",
           "name;club\rZoë;A, B\rBo;\r",
           "club\tname\nA, B\tZoë\n\tBo\n",
           "sep=;\nname;club\nZoë;A, B\nBo;\n",
           "sep=|\nname|club\nZoë|A, B\nBo|\n",
           "\n,,\n NAME , Club: \n\n Zoë\u00a0, \"A, B\" \n , \nBo,,,\n\n",
           ";Player_Name;\"a\nnote\";club\n1;Zoë;\"x\ny\";A, B\n2;Bo;say \"hi\";\n",
       }) {
    const Read read(text);
    EXPECT_EQ(read.error, "") << text;
    EXPECT_THAT(read.rows, ElementsAre("Zoë|A, B|", "Bo||")) << text;
    EXPECT_THAT(read.notes, IsEmpty()) << text;
  }
}

TEST(Table, TellsOfTitlesAndRepeatedHeaders) {
  const Read read(
      "\"Spring\" cup, 2026;;\n\nname;club\nAl;\"x\ny\"\n\xef\xbb\xbfName;Club\nBo;z\n");
  EXPECT_THAT(read.rows, ElementsAre("Al|x\ny|", "Bo|z|"));
  EXPECT_THAT(read.lines, ElementsAre(4, 7));
  EXPECT_THAT(read.notes, ElementsAre(testing::AllOf(StartsWith("t.csv:1: passed over"),
                                                     HasSubstr("cup, 2026")),
                                      "t.csv:6: passed over a repetition of the header"));
}

TEST(Table, LinesAreCountedAcrossAnyReadingOfTheFile) {
  // Some of these put a carriage return last in a piece of the file, and its line feed in the next.
  for (size_t padding = 0; padding < 5; ++padding) {
    std::string text = "name,club" + std::string(padding, ' ') + "\r\n";
    for (int row = 0; row < 20'000; ++row) text += "a,b\r\n";
    const Read read(text);
    EXPECT_EQ(read.rows.size(), 20'000);
    EXPECT_EQ(read.lines.back(), 20'001);
  }
}

TEST(Table, AMistakeIsNamedWithItsLine) {
  using namespace std::string_literals;
  const std::string head = "name,club\nAl,x\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", R"(t.csv:1: the file is empty; it needs a header with the columns "name", "club")"},
      {"Al,x\n", "t.csv:1: the table needs a header with"},
      {"Cup\nname;team\n", "t.csv:2: the column \"club\" is missing"},
      {"name,club,Name\n", "t.csv:1: two columns are headed \"name\""},
      {head + "Bo,0,5\n", "t.csv:3: the row has 3 cells and the header 2"},
      {head + "Bo,\"y\nCy,z\n", "t.csv:3: a cell begins with a quote"},
      {head + "Bo,\"y\nCy,z\nDi,\"w\"\n", "t.csv:3: a cell begins with a quote"},
      {head + "Zo\xeb,y\n", R"(t.csv:3: "Zo\xeb" is not UTF-8; save the file as CSV UTF-8)"},
      {"\xff\xfen\0a\0m\0e\0"s, "t.csv:1: this is not UTF-8 text"},
      {head + "B\0o,y\n"s, "t.csv:3: this is not UTF-8 text"},
      {head + std::string(3'000'000, 'x'), "t.csv:3: the line is over 1 MiB"},
      {head + "\nrefused,y\n", "t.csv:4: not that"},
  };
  for (const auto& [text, error] : cases) EXPECT_THAT(Read(text).error, StartsWith(error));
}

TEST(Table, WhatIsWrittenStaysTextAndIsReadBack) {
  EXPECT_EQ(CsvText("=1+1"), "'=1+1");
  EXPECT_EQ(CsvText("\t@x"), "\"'\t@x\"");
  EXPECT_EQ(CsvText("a;\"b\""), "\"a;\"\"b\"\"\"");
  for (const std::string name : {"=cmd()", "+1", "-", "@a", "'=x", "''-", "'t Hart", "'", "007",
                                 "a,b", "a;b", "a\tb", "a\nb", "\"a\" b", "Zoë"}) {
    const std::vector<std::string> cells = {CsvText(name), "1"};
    EXPECT_THAT(Read("name,club\n" + CsvLine(cells)).rows, ElementsAre(name + "|1|"));
  }
}

TEST(Result, IsReadAsPeopleWriteIt) {
  const std::vector<std::pair<GameResult, std::vector<std::string>>> cases = {
      {{1, 0}, {"1-0", "1 – 0", "1:0", "1", "1.0", "1,00", "1,0-0,0", "White", "'1-0", "=\"1-0\""}},
      {{0, 1}, {"0-1", "0−1", "0 : 1", "0", "0,0", "BLACK"}},
      {{0.5, 0.5},
       {"1/2-1/2", "½-½", "½ : ½", "½", "1/2", "0,5", "0.50", ".5", "0,5-0,5", "=", "=-=", "Draw"}},
      {{1, 0, true}, {"+-", "+/-", "+:-", "+ - -", "1F-0F", "1-0 ff"}},
      {{0, 1, true}, {"-+", "-/+", "- - +", "0f-1f"}},
      {{0, 0, true}, {"0-0", "-:-", "-/-", "0F-0F"}},
  };
  for (const auto& [result, texts] : cases) {
    for (const std::string& text : texts) EXPECT_EQ(ParseResult(text), result) << text;
  }
  for (const std::string text : {"", "-", "--", "2-0", "1-1", "½-0", "10", "-1", "0,1", "5", ".",
                                 "Jan-00", "1/2/2026", "win", "1-0-0", "=\"", "f-f"}) {
    EXPECT_EQ(ParseResult(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace odeon::cli
