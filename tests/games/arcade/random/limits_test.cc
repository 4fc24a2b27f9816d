#include <absl/strings/str_join.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "games/arcade/random/trial.h"
#include "odeon/games/arcade/game_file.h"

namespace odeon::arcade {
namespace {

using testing::HasSubstr;

std::string Series(int count, const char* between, const std::function<std::string(int)>& item) {
  std::vector<std::string> items(count);
  for (int i = 0; i < count; ++i) items[i] = item(i);
  return absl::StrJoin(items, between);
}

std::string Repeated(int count, const char* between, const std::string& item) {
  return absl::StrJoin(std::vector<std::string>(count, item), between);
}

std::string LongTag(int number) { return fmt::format("{}{}", std::string(30, 't'), number); }

// As many kinds and tags as there can be. Each kind has 16 activators, given by their number.
std::string CrowdedFile(const std::function<std::string(int)>& activator) {
  const auto kind = [&](int k) {
    return fmt::format(
        R"({{"name": "k{}", "tags": ["{}"], "components": {{"type": "Rotate", "when": [{}]}}}})", k,
        Series(16, R"(",")", [&](int i) { return LongTag(16 * k + i); }),
        Series(16, ",", [&](int i) { return activator(16 * k + i); }));
  };
  return fmt::format(R"({{"name": "crowded", "objects": [{}]}})", Series(56, ",", kind));
}

Trial::End EndOf(const std::string& objects) {
  const GameFile file = ReadGameFile(fmt::format(R"({{"name": "big", "objects": {}}})", objects));
  return PlayTrial(file.game.value(), 1).end;
}

TEST(Limits, AFileFullOfNamesLoads) {
  std::string formula = "\"" + Repeated(100, "+", "k9.x") + "\"";
  EXPECT_TRUE(ReadGameFile(CrowdedFile([&](int) { return formula; })).game);
}

TEST(Limits, AMistakeThatIsRepeatedWithoutEndStopsTheReading) {
  std::string formula = "\"" + Repeated(250, "+", "q") + "\"";
  const GameFile file = ReadGameFile(CrowdedFile([&](int) { return formula; }));
  ASSERT_FALSE(file.mistakes.empty());
  EXPECT_LT(file.mistakes.size(), 10);
  EXPECT_THAT(file.mistakes.front().problem, HasSubstr(R"("q" is not a name)"));
  EXPECT_THAT(file.mistakes.back().problem, HasSubstr("more mistakes"));
}

TEST(Limits, AKeyThatIsRepeatedWithoutEndStopsTheReading) {
  const GameFile file = ReadGameFile("{" + Repeated(5'000, ",", R"("name": "a")") + "}");
  ASSERT_EQ(file.mistakes.size(), 2);
  EXPECT_THAT(file.mistakes[0].problem, HasSubstr("given twice"));
  EXPECT_THAT(file.mistakes[1].problem, HasSubstr("more mistakes"));
}

TEST(Limits, APathThroughLongKeysIsCutShort) {
  const std::string open = fmt::format(R"({{"{}":)", std::string(60, 'k'));
  const GameFile file = ReadGameFile(Repeated(70, "", open));
  ASSERT_EQ(file.mistakes.size(), 1);
  EXPECT_LT(file.mistakes[0].path.size(), 500);
}

TEST(Limits, AmongAThousandLongTagsOnlyTheFirstSlipsGetTheNearestWord) {
  const GameFile file =
      ReadGameFile(CrowdedFile([](int i) { return fmt::format("\"{}z.x\"", LongTag(i)); }));
  ASSERT_EQ(file.mistakes.size(), 56 * 16);
  EXPECT_THAT(file.mistakes.front().problem, HasSubstr("did you mean"));
  EXPECT_THAT(file.mistakes.back().problem, HasSubstr("; try "));
}

TEST(Limits, HundredsOfOrdinarySlipsAllGetTheNearestWord) {
  const GameFile file = ReadGameFile(CrowdedFile([](int) { return R"("scoer")"; }));
  ASSERT_EQ(file.mistakes.size(), 56 * 16);
  EXPECT_THAT(file.mistakes.back().problem, HasSubstr(R"(did you mean "score")"));
}

TEST(Limits, TheDeepestFormulaIsWorkedOut) {
  EXPECT_EQ(EndOf(fmt::format(R"({{"name": "a", "x": "{}1"}})", Repeated(71, "", "1<1+1*!"))),
            Trial::End::kPlayed);
}

TEST(Limits, ObjectsThatMultiplyMeetTheirMax) {
  EXPECT_EQ(EndOf(R"({"name": "a", "count": 1, "max": 10000,
                      "components": {"type": "CreateOnTrigger", "object": "a"}})"),
            Trial::End::kTooManyObjects);
}

TEST(Limits, APileOfObjectsMeetsTheLimitOfWork) {
  EXPECT_EQ(EndOf(R"({"name": "a", "count": 10000, "components": {"type": "Bounce", "off": "a"}})"),
            Trial::End::kTooMuchWork);
}

TEST(Limits, ARuleThatExplodesMeetsTheLimitOfWork) {
  const auto query = [](int i) {
    return fmt::format(R"({{"type": "HasTag", "tag": "a", "object": "v{}"}})", i);
  };
  EXPECT_EQ(EndOf(fmt::format(R"({{"name": "a", "count": 100, "components":
                                  {{"type": "Rotate", "when": {{"type": "rule", "match": [{}]}}}}}})",
                              Series(4, ",", query))),
            Trial::End::kTooMuchWork);
}

}  // namespace
}  // namespace odeon::arcade
