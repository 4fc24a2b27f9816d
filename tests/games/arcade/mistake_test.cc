// Files as people write them, and as they get them wrong.

#include "odeon/games/arcade/game_file.h"

#include <odeon/testing.h>

#include <fstream>
#include <sstream>

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::SizeIs,
    testing::UnorderedElementsAre;

std::vector<std::string> MistakesIn(const std::string& text) {
  const GameFile file = ReadGameFile(text);
  EXPECT_EQ(file.game.has_value(), file.mistakes.empty());
  std::vector<std::string> lines;
  lines.reserve(file.mistakes.size());
  for (const Mistake& mistake : file.mistakes)
    lines.push_back(mistake.path + ": " + mistake.problem);
  return lines;
}

TEST(Mistakes, AllComeAtOnceWithTheirPathsAndTheNearestWords) {
  EXPECT_THAT(
      MistakesIn(R"({"name": "test", "seets": 2, "win": "scor > 3", "objects": [
        {"name": "ball", "shape": "circel", "look": "yelow"},
        {"name": "bat", "components": [
          {"type": "Movement", "speed": "fsat", "when": {"type": "input", "key": "lfet"}},
          {"type": "Bounse"},
          {"type": "DestroyOnTrigger", "when": [{"type": "collision", "with": ["bal"]}], "effects": {"add": {"levl": 1}}},
          {"type": "Rotate", "speed": "very fsat"},
          {"type": "ModifyGameObjectProperty", "set": {"widht": 1}}]}]})"),
      UnorderedElementsAre(
          R"(seets: "seets" is not a key of this game; did you mean "seats"?)",
          R"(win: "scor" is not a name that is known here; did you mean "score"?)",
          R"(objects[0].shape: "circel" is not a value of "shape"; did you mean "circle"?)",
          R"(objects[0].look: "yelow" is not a color; did you mean "yellow"?)",
          R"(objects[1].components[0].speed: "fsat" is not a speed; did you mean "fast"?)",
          R"(objects[1].components[0].when.key: "lfet" is not a value of "key"; did you mean "left"?)",
          R"(objects[1].components[1].type: "Bounse" is not a type of component; did you mean "Bounce"?)",
          R"(objects[1].components[2].when[0].with[0]: "bal" is not an object or tag that can be named here; did you mean "ball"?)",
          R"(objects[1].components[2].effects.add.levl: "levl" is not a counter or meter; did you mean "level"?)",
          R"(objects[1].components[3].speed: "very fsat" is not a turning speed; did you mean "very fast"?)",
          R"(objects[1].components[4].set.widht: "widht" is not a property or variable of that object; did you mean "width"?)"));
}

struct Case {
  std::string text;
  std::string mistake;
};

TEST(Mistakes, OfAComponentAreEachReportedOnce) {
  for (
      const auto& [text, mistake] : std::vector<Case>{
          {R"({"speed": 1})", R"(components: this component needs a "type")"},
          {R"({"type": "MoveTowards"})", R"(this MoveTowards needs "target")"},
          {R"({"type": "Movement", "speed": 40000})",
           "speed: 40000 is outside the bounds of -30000 to 30000"},
          {R"({"type": "Movement", "speed": [1, 2, 3]})", "or [low, high], not a list"},
          {R"({"type": "Movement", "speed": [1, "fsat"]})", R"(speed[1]: "fsat")"},
          {R"({"type": "Movement", "speed": "2 *"})",
           R"("2 *" needs a number or a name at its end)"},
          {R"({"type": "Movement", "speed": "(2"})", "needs \")\" at its end"},
          {R"({"type": "Movement", "speed": "2 3"})", R"(needs an operator before "3")"},
          {R"({"type": "Movement", "speed": ""})", "needs a number or a name"},
          {R"j({"type": "Movement", "speed": "sqr(2)"})j",
           R"(is not a function; did you mean "sqrt"?)"},
          {R"({"type": "Movement", "when": "1 < x < 2"})",
           R"(needs "and" between its comparisons)"},
          {R"({"type": "Movement", "speed": "other.x"})", R"("other" is nothing here)"},
          {R"({"type": "Movement", "name": "legs", "speed": "legs.speed"})",
           "only an activator can read"},
          {R"({"type": "Movement", "speed": 1, "Speed": 2})", "this is given twice"},
          {R"({"type": "Movement", "speed": 1, "speed": 2})",
           "components.speed: this is given twice"},
          {R"({"type": "Movement", "clamp": 3})", "must be true or false, not 3"},
          {R"({"type": "Movement", "when": {"type": "timer"}})",
           R"(needs either "after" or "every")"},
          {R"({"type": "Bounce", "off": "walls"})", "has no walls"},
          {R"({"type": "Bounce", "effects": {"sound": "ping"}})", R"("ping" is not a sound)"},
          {R"({"type": "CreateOnTrigger", "object": "dott"})", R"(did you mean "dot"?)"},
          {R"({"type": "ModifyGameObjectProperty", "set": {"age": 0}})", "age cannot be changed"},
          {R"({"type": "Rotate", "when": {"type": "rule", "match": {"type": "Colliding", "with": "dot"}}})",
           "a variable needs a name of its own"}}) {
    EXPECT_THAT(MistakesIn(FileOf(R"({"name": "dot", "components": )" + text + "}")),
                ElementsAre(HasSubstr(mistake)))
        << text;
  }
}

TEST(Mistakes, OfAGameAreEachReportedOnce) {
  const std::string dot = R"({"name": "dot"})";
  for (const auto& [text, mistake] : std::vector<Case>{
           {"", "line 1, column 1: this is not JSON"},
           {"[]", "must be an object in { }, not a list"},
           {"{\n  \"name\": \"a\",\n}",
            "line 3, column 1: JSON takes no comma after the last item"},
           {"{'name': 1}", "straight double quotes"},
           {"{\"summary\": \"caf\xe9\"}", "this is not UTF-8"},
           {std::string("\xff\xfe{\0}\0", 6), "UTF-16"},
           {R"({"seats": 1e999})", "too large"},
           {std::string(100'000, '['), "nested more than 64 deep"},
           {std::string(kMostFileBytes + 1, ' '), "may have 1048576 bytes"},
           {FileOf(""), "objects: this list must not be empty"},
           {FileOf((dot + ",").append(dot)), "objects[1].name: another object has that name"},
           {FileOf(R"({"name": "big dot"})"), R"("big dot" is not a name)"},
           {FileOf(R"({"name": "self"})"), "has a meaning of its own"},
           {FileOf(R"({"name": "dot", "count": 1.5})"), "must be a whole number"},
           {FileOf(R"({"name": "dot", "count": 3, "max": 2})"), "fewer than the 3 that are placed"},
           {FileOf(R"({"name": "a", "count": 10000}, {"name": "b"})"), "room for 10001 at once"},
           {FileOf(R"({"name": "dot", "variables": {"score": 1}})"),
            R"(variables.score: "score" already has)"},
           {FileOf(R"({"name": "dot", "at": "P"})"), "no cell"},
           {FileOf(dot, R"("rates": {"frames": 60, "cycles": 90})"),
            "rates.cycles: this must be a multiple of the 60"},
           {FileOf(dot, R"("counters": {"lives": 3})"), "at the top of the file"},
           {FileOf(dot, R"("meters": {"fuel": 200})"), "outside its bounds of 0 to 100"},
           {FileOf(dot, R"("world": {"rows": ["##", "#"]})"),
            "world.rows[1]: this row has 1 cells"},
           {FileOf(dot, R"("format": 2)"), "format: 2 is outside"},
           {FileOf(dot, R"("a\nb": 1)"), R"(["a\nb"]: )"}}) {
    EXPECT_THAT(MistakesIn(text), ElementsAre(HasSubstr(mistake))) << text.substr(0, 200);
  }
}

TEST(Mistakes, ComeInTheOrderOfTheirPaths) {
  std::string objects = R"({"name": "a", "components": {"type": "Rotate", "speed": "?"}})";
  for (char name = 'b'; name < 'l'; ++name) {
    objects += R"(, {"shape": 1, "name": ")" + std::string(1, name) + "\"}";
  }
  const std::vector<std::string> mistakes = MistakesIn(FileOf(objects));
  ASSERT_THAT(mistakes, SizeIs(11));
  for (int i = 0; i < 11; ++i) {
    EXPECT_THAT(mistakes[i], testing::StartsWith("objects[" + std::to_string(i) + "]"));
  }
}

TEST(Mistakes, AFloodOfThemIsCutShort) {
  std::string keys = R"("k": 0)";
  for (int i = 0; i < 50'000; ++i) keys += ",\"k" + std::to_string(i) + "\":0";
  const std::vector<std::string> mistakes = MistakesIn(FileOf(R"({"name": "dot"})", keys));
  ASSERT_THAT(mistakes, SizeIs(kMostMistakes + 1));
  EXPECT_THAT(mistakes.back(), HasSubstr("more mistakes"));
}

constexpr const char* kClean = R"({"name": "test", "objects": [{"name": "dot", "components": [
    {"type": "Movement", "acceleration": "very strong", "max_speed": 30, "clamp": true}]}]})";

TEST(GameFiles, SpellingsThatMeanTheSamePlayTheSame) {
  const std::string casual =
      "\xef\xbb\xbf// Mine.\r\n{\"Name\": \"Test\", \"lives\": null, /* one */ \"OBJECTS\": {\r\n"
      R"("name": " Dot", "components": {"Type": "movement", "acceleration": "Very-Strong", "maxSpeed": "30",
         "clamp": "TRUE"}}})";
  ASSERT_THAT(MistakesIn(casual), IsEmpty());
  EXPECT_EQ(Arena(GameOf(casual)).Run(9).digest(), Arena(GameOf(kClean)).Run(9).digest());
}

TEST(GameFiles, TheVersionFollowsTheContentAndNotItsLayout) {
  const GameDefinition game = ReadGameFile(kClean).game.value();
  EXPECT_EQ(game.version, 211'821'199);
  EXPECT_EQ(ReadGameFile(game.source).game.value().version, game.version);
  EXPECT_EQ(ReadGameFile(std::string("// New.\n") + kClean).game.value().version, game.version);
  std::string edited = kClean;
  edited.replace(edited.find("30"), 2, "31");
  EXPECT_NE(ReadGameFile(edited).game.value().version, game.version);
}

// The text of the manual's first block in that language.
std::string Example(const std::string& language) {
  const std::string page = (std::stringstream() << std::ifstream("docs/arcade.md").rdbuf()).str();
  const size_t start = page.find('\n', page.find("```" + language + "\n"));
  return page.substr(start, page.find("```", start) - start);
}

TEST(ArcadeManual, ItsGameConforms) {
  EXPECT_TRUE(Conforms(ReadGameFile(Example("json")).game.value()));
}

TEST(ArcadeManual, ItsRulePrefersWhatIsTrapped) {
  Arena arena(R"({"name": "trap", "x": 0}, {"name": "fox", "components": )" + Example("jsonc") +
              R"(},
      {"name": "prey", "count": 2, "x": "300 * index", "variables": {"weight": "1 + index"}})");
  EXPECT_EQ(arena.Run(2)["fox.x"], 150);
}

}  // namespace
}  // namespace odeon::arcade
