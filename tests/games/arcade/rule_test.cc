// Scored rules and their queries.

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::ThrowsMessage;

// From the judge, who is at 0: a cat, a dog that touches it, a bird, and another dog.
constexpr const char* kAnimals = R"(
    {"name": "cat", "tags": ["animal", "pet"], "x": 50, "variables": {"weight": 4}},
    {"name": "dog", "tags": ["animal", "pet"], "count": 2, "x": "55 + 145 * index",
     "variables": {"weight": "20 + index"}, "components": {"type": "Rotate", "name": "wag", "speed": 0}},
    {"name": "bird", "tags": "animal", "x": 100, "variables": {"weight": 1}, "components": {"type": "EdgeWrap"}})";

// The place of what the rule binds to "a", and its score; or nothing if it does not hold.
std::vector<double> Verdict(const std::string& queries, const std::string& keys = "") {
  Arena arena(R"({"name": "judge", "x": 0, "variables": {"found": -1, "points": 0}, "components":
                   {"type": "ModifyGameObjectProperty", "set": {"found": "a.x", "points": "rule.score"},
                    "when": {"type": "rule", )" +
              keys + R"("match": [)" + queries + "]}}}," + kAnimals);
  if (arena.Run(1)["judge.found"] < 0) return {};
  return {arena["judge.found"], arena["judge.points"]};
}

TEST(HasTag, BindsTheClosestThatHasIt) {
  EXPECT_THAT(Verdict(R"({"type": "HasTag", "object": "a", "tag": "animal"})"), ElementsAre(50, 0));
  EXPECT_THAT(Verdict(R"({"type": "HasTag", "object": "a", "tag": "pet", "not": true})"),
              ElementsAre(100, 0));
  EXPECT_THAT(
      Verdict(
          R"({"type": "HasTag", "object": "a", "tag": "pet"}, {"type": "HasTag", "tag": "pet"})"),
      IsEmpty());
}

TEST(HasComponent, GoesByTypeOrByName) {
  EXPECT_THAT(Verdict(R"({"type": "HasComponent", "object": "a", "component": "EdgeWrap"})"),
              ElementsAre(100, 0));
  EXPECT_THAT(Verdict(R"({"type": "HasComponent", "object": "a", "component": "wag"})"),
              ElementsAre(55, 0));
}

TEST(Colliding, JoinsTwoVariables) {
  const std::string dog_and_cat = R"({"type": "HasTag", "object": "a", "tag": "dog"},
                                     {"type": "HasTag", "object": "b", "tag": "cat"}, )";
  EXPECT_THAT(Verdict(dog_and_cat + R"({"type": "Colliding", "object": "a", "with": "b"})"),
              ElementsAre(55, 0));
  EXPECT_THAT(
      Verdict(dog_and_cat + R"({"type": "Colliding", "object": "b", "with": "a", "not": true})"),
      ElementsAre(200, 0));
  EXPECT_THAT(Verdict(R"({"type": "Colliding", "with": "a"})"), IsEmpty());
}

TEST(GameObjectPropertyCheck, ComparesWithANumberOrAnotherVariable) {
  EXPECT_THAT(
      Verdict(
          R"({"type": "GameObjectPropertyCheck", "object": "a", "property": "weight", "value": 21})"),
      ElementsAre(200, 0));
  EXPECT_THAT(
      Verdict(
          R"({"type": "GameObjectPropertyCheck", "object": "a", "property": "x", "is": ">", "value": "b.x"},
                         {"type": "HasTag", "object": "b", "tag": "dog"})"),
      ElementsAre(100, 0));
}

TEST(Rule, VariablesStandForDifferentObjects) {
  EXPECT_THAT(
      Verdict(
          R"({"type": "HasTag", "object": "a", "tag": "cat"}, {"type": "HasTag", "object": "b", "tag": "cat"})"),
      IsEmpty());
}

TEST(Rule, TakesTheHighestScoreIfThatIsEnough) {
  const std::string queries =
      R"({"type": "HasTag", "object": "a", "tag": "animal", "score": "a.weight"},
                                 {"type": "HasTag", "object": "a", "tag": "bird", "score": 30})";
  EXPECT_THAT(Verdict(queries), ElementsAre(100, 31));
  EXPECT_THAT(Verdict(queries, R"("at_least": 31, )"), ElementsAre(100, 31));
  EXPECT_THAT(Verdict(queries, R"("at_least": 32, )"), IsEmpty());
}

TEST(Rule, ItsBindingsServeAsTargets) {
  const std::string rule = R"("target": "prey", "when": {"type": "rule", "match":
      {"type": "GameObjectPropertyCheck", "object": "prey", "property": "weight", "value": 21}}}},)";
  EXPECT_THAT(
      Arena(R"({"name": "fox", "components": {"type": "DestroyOnTrigger", )" + rule + kAnimals)
          .Run(1)
          .All("dog.x"),
      ElementsAre(55));
  Arena chase(R"({"name": "fox", "components": {"type": "MoveTowards", )" + rule + kAnimals);
  EXPECT_THAT(chase.Trace("fox.x", 3), ElementsAre(160, 170, 180));
}

// Each of 3,000 in rows of 60 touches those to its left and right.
std::string Crowd(const std::string& queries) {
  return R"({"name": "link", "count": 3000, "columns": 60, "x": "10 - 4 * column", "y": 10, "gap": 4, "components":
              {"type": "ModifyGameObjectProperty", "effects": {"add": {"score": 1}},
               "when": {"type": "rule", "match": [)" +
         queries + "]}}}";
}
constexpr const char* kRoom = R"("arena": {"width": 800, "height": 800}, "cell_size": 16)";

TEST(Rule, JoinsThroughContactsWhereAllTuplesWouldBeBillions) {
  Arena arena(
      Crowd(
          R"({"type": "Colliding", "object": "b", "with": "c"}, {"type": "Colliding", "object": "a", "with": "b"},
                       {"type": "Colliding", "with": "a"},
                       {"type": "GameObjectPropertyCheck", "object": "c", "property": "x", "is": ">", "value": "x"})"),
      kRoom);
  EXPECT_EQ(arena.Run(1)["seat.score"], 50 * 57);
}

TEST(Rule, OneThatExplodesMeetsTheLimit) {
  Arena arena(
      Crowd(
          R"({"type": "HasTag", "object": "a", "tag": "link"}, {"type": "HasTag", "object": "b", "tag": "link"})"),
      kRoom);
  EXPECT_THAT([&] { arena.Run(1); },
              ThrowsMessage<RuleError>(HasSubstr("limit of 2000000 operations")));
}

}  // namespace
}  // namespace odeon::arcade
