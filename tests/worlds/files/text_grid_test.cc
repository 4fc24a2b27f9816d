#include "worlds/files/in_memory.h"

namespace odeon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
const std::string room = "#####\n#@$.#\n#####\n";

std::vector<std::string> Titles(const std::string& text) {
  std::vector<std::string> titles;
  for (const auto& level : ReadLevels(text)) titles.push_back(level->parts().title);
  return titles;
}

TEST(MovingAi, EachTerrainHasItsTile) {
  EXPECT_EQ(Picture(Read(header + ".S@\n\nTWO")), "..#|TW#");
}

TEST(MovingAi, AMistakeIsNamedWithItsLine) {
  EXPECT_EQ(Refusal(header + "...\n..\n"),
            "maps/world: line 6: the row has 2 cells, but the width is 3");
  EXPECT_THAT(Refusal(header + "...\n.x.\n"), HasSubstr("line 6: column 2 begins \"x.\""));
  EXPECT_THAT(Refusal(header + "...\n"), HasSubstr("ends after 1 rows, but the height is 2"));
  EXPECT_THAT(Refusal(header + "...\n...\n...\n"), HasSubstr("line 7: there are more rows"));
  EXPECT_THAT(Refusal("type octile\nheight -2\n"), HasSubstr("line 2: the height is \"-2\""));
  EXPECT_THAT(Refusal("type octile\nheight 2\nmap\n"), HasSubstr("has no width"));
}

TEST(SokobanFile, OnlyWhatIsOutsideTheWallsIsVoid) {
  EXPECT_EQ(Picture(Read(" ######\n##+$# #\n#######\n###")), " ######|##..#.#|#######|###    ");
}

TEST(SokobanFile, CountsAndGroupsRepeat) {
  EXPECT_EQ(Picture(Read("2(2(2#))|#p2(b.)-#|8#|")), "########|#......#|########");
}

TEST(SokobanFile, ARowOfFloorIsPartOfTheLevelUnlessItPartsTwo) {
  EXPECT_EQ(Picture(Read(room + "-\n###")), "#####|#...#|#####|     |###  ");
  EXPECT_EQ(ReadLevels(room + "-----\n" + room).size(), 2);
}

TEST(SokobanFile, ATitleComesBeforeItsLevelOrIsGivenUnderIt) {
  EXPECT_THAT(Titles("A set\nAuthor: Zoë\n\n; 1\n\n" + room + "Deux: é\n'Two'\n" + room + "\n" +
                     room + "Title: Three\nAuthor: Zoë\n\nTitle: Four\n" + room + "# 5\n" + room),
              ElementsAre("1", "Two", "Three", "Four", "5"));
}

TEST(SokobanFile, NeitherARemarkNorASolutionIsATitle) {
  EXPECT_THAT(Titles(":: Format 0.19 ::\n\n" + room + "\nSolution 1\n2(lr)R\n\n" + room +
                     "\nLull\n" + room),
              ElementsAre("", "", "Lull"));
}

TEST(SokobanFile, CommentsMayLookLikeLevels) {
  EXPECT_THAT(Titles("##########\n# My set #\n##########\n\n***\n\nOne\n" + room + "Comment:\n" +
                     room + "Comment-End:\nComment:\n\nTwo\n" + room),
              ElementsAre("One", "Two"));
}

TEST(SokobanFile, ABrokenLevelIsNamedWithItsLine) {
  const auto second = [](const std::string& level) { return Refusal(room + "\n" + level); };
  EXPECT_EQ(second("####\n#$.#\n####"), "maps/world: line 5: level 2: it has no player");
  EXPECT_THAT(second("####\n#@@#\n####"), HasSubstr("line 5: level 2: it has 2 players"));
  EXPECT_THAT(second("####\n#@$#\n####"), HasSubstr("boxes (1) and its goals (0)"));
  EXPECT_THAT(second("#####\n#@$.#\n"), HasSubstr("do not enclose the player"));
  EXPECT_THAT(second("######\n#@$.x#\n######"), HasSubstr("line 6: level 2: \"x#\""));
  EXPECT_THAT(second("######\n#@$.\t#\n######"), HasSubstr("line 6: level 2: a tab"));
  EXPECT_THAT(second("5#|#@$.#|5(#"), HasSubstr("brackets"));
}

TEST(SokobanFile, TheXmlOfCollectionsGivesTheSameLevel) {
  const std::string xml =
      "<SokobanLevels><LevelCollection><Level Id='One'><L> #####</L><L> #@$.#</L>"
      "<L> #####</L></Level></LevelCollection></SokobanLevels>";
  EXPECT_EQ(ReadLevels(xml)[0]->digest(), ReadLevels("One\n #####\n #@$.#\n #####")[0]->digest());
}

TEST(WorldFile, ContentOutweighsTheEnding) {
  EXPECT_EQ(ReadLevels(header + "...\n...", {}, "a.tmx")[0]->width(), 3);
  EXPECT_EQ(ReadLevels(room, {}, "a.map")[0]->width(), 5);
}

TEST(WorldFile, WhatIsNoWorldIsToldWhatItIs) {
  EXPECT_THAT(Refusal(" \n"), HasSubstr("empty"));
  for (const std::string text :
       {"Just a few words of prose.", "<html/>", R"({"a": 1})", "[1]", "\x89PNG\x81"}) {
    EXPECT_THAT(Refusal(text), HasSubstr("no known format")) << text;
  }
  EXPECT_THAT(Refusal("version 1\n0\ta.map\t9\t9\t1\t1\t2\t2\t1.4\n"), HasSubstr("scenario"));
  EXPECT_THAT(Refusal("<tileset name='a'/>"), HasSubstr("a Tiled tileset, and not a map"));
  EXPECT_THAT(Refusal(R"({"type": "template"})"), HasSubstr("a Tiled template, and not a map"));
  EXPECT_THAT(Refusal("not xml", {}, "a.tmx"), HasSubstr("neither XML nor"));
}

}  // namespace
}  // namespace odeon
