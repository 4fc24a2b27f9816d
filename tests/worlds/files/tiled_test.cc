#include "worlds/files/in_memory.h"
#include "worlds/files/random_file.h"

namespace odeon {
namespace {

using testing::HasSubstr;

std::string Map(const std::string& content, const std::string& how = "") {
  return "<map width='4' height='2' tilewidth='10' tileheight='10' " + how + ">\n" + content +
         "</map>";
}
std::string JsonMap(const std::string& members) {
  return R"({"type":"map","width":4,"height":2,"tilewidth":10,"tileheight":10,)" + members + "}";
}
std::string CsvLayer(const std::string& name, const std::string& cells) {
  return "<layer name='" + name + "'><data encoding='csv'>" + cells + "</data></layer>";
}
std::string Objects(const std::string& objects) {
  return "<objectgroup>" + objects + "</objectgroup>";
}
std::string Flag(const std::string& name, const std::string& value) {
  return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}
Place PlaceOf(const std::string& object, const std::string& how = "") {
  return Read(Map(Objects(object), how)).objects.at(0).at;
}

TEST(Tiled, ACellOfFlagsAloneIsEmpty) {
  EXPECT_THAT(Read(Map(CsvLayer("a", "2147483648,2147483649,0,0,0,0,0,0"))).layers[0].cells,
              testing::ElementsAre(0, 0x80000001, 0, 0, 0, 0, 0, 0));
}

TEST(Tiled, TilesBlockByPropertyTypeOrShape) {
  const std::string shape = Objects("<object width='5' height='5'/>");
  const std::string tileset =
      "<tileset firstgid='2'><tile id='0'>" + Flag("Collides", "true") + "</tile><tile id='1'>" +
      Flag("passable", "false") + "</tile><tile id='2' class='Wall'/><tile id='3'>" + shape +
      "</tile><tile id='4'>" + Flag("solid", "false") + shape + "</tile></tileset>";
  EXPECT_EQ(Picture(Read(Map(tileset + CsvLayer("ground", "1,2,3,4,5,6,7,0")))), ".###|#...");
  EXPECT_EQ(Picture(Read(Map(tileset + CsvLayer("walls", "1,2,3,4,5,6,7,0")))), "####|#.#.");
}

TEST(Tiled, LayersBlockByNamePropertyOrGroup) {
  const std::string cells = "1,0,0,0,0,0,0,0";
  const auto blocks = [](const std::string& layer) { return Read(Map(layer)).tiles[0] == kWall; };
  for (const char* name : {"Collision", "stone_walls 2", "CollisionLayer"})
    EXPECT_TRUE(blocks(CsvLayer(name, cells))) << name;
  for (const char* name : {"Wallpaper", "no collision"})
    EXPECT_FALSE(blocks(CsvLayer(name, cells))) << name;
  EXPECT_TRUE(blocks("<group>" + Flag("blocked", "1") + CsvLayer("a", cells) + "</group>"));
  EXPECT_FALSE(blocks("<group name='Walls'>" + Flag("walkable", "true") + CsvLayer("a", cells) +
                      "</group>"));
}

TEST(Tiled, ObjectsBlockTheCellsWhoseCentresTheyCover) {
  const auto walls = [](const std::string& object) {
    return Picture(Read(Map("<objectgroup name='Collisions'>" + object + "</objectgroup>")));
  };
  EXPECT_EQ(walls("<object x='10' y='-50' width='22' height='60'/>"), ".##.|....");
  EXPECT_EQ(walls("<object x='10' width='20' height='10' rotation='90'/>"), "#...|#...");
  EXPECT_EQ(walls("<object><polygon points='0,0 40,0 0,20'/></object>"), "###.|#...");
  EXPECT_EQ(walls("<object y='-20' width='40' height='40'><ellipse/></object>"), "####|.##.");
  EXPECT_EQ(walls("<object><polyline points='0,0 40,0 0,20'/></object>"), "....|....");
  EXPECT_EQ(walls("<object type='Spawn' width='10' height='10'/>"), "....|....");
  EXPECT_EQ(Picture(Read(Map(Objects("<object type='wall' width='10' height='10'/>")))),
            "#...|....");
}

TEST(Tiled, AnObjectIsInTheCellOfItsCentre) {
  EXPECT_EQ(PlaceOf("<object x='10' y='0' width='30' height='10'/>"), (Place{2, 0}));
  EXPECT_EQ(PlaceOf("<object x='-1' y='10'><point/></object>"), (Place{-1, 1}));
  EXPECT_EQ(PlaceOf("<object gid='1' x='10' y='10' width='10' height='10'/>"), (Place{1, 0}));
  EXPECT_EQ(PlaceOf("<object gid='1' x='20' y='10'/>", "orientation='isometric'"), (Place{1, 0}));
  EXPECT_EQ(PlaceOf("<object x='20' y='10'/>", "orientation='staggered'"), (Place{1, 1}));
  EXPECT_EQ(PlaceOf("<object x='12' y='11'/>",
                    "orientation='hexagonal' staggeraxis='x' hexsidelength='5'"),
            (Place{1, 0}));
  const std::string aligned =
      "<tileset firstgid='1' objectalignment='topright' tilewidth='10' tileheight='10'/>";
  EXPECT_EQ(Read(Map(aligned + Objects("<object gid='1' x='10' y='10'/>"))).objects[0].at,
            (Place{0, 1}));
}

TEST(Tiled, ACapsuleIsABoxWithRoundEnds) {
  const auto walls = [](const std::string& mark) {
    return Picture(Read(
        "<map width='12' height='4' tilewidth='10' tileheight='10'>" +
        Objects("<object type='wall' width='120' height='40'>" + mark + "</object>") + "</map>"));
  };
  EXPECT_EQ(walls("<capsule/>"), ".##########.|############|############|.##########.");
  EXPECT_EQ(walls("<ellipse/>"), "..########..|############|############|..########..");
}

TEST(Tiled, ATileObjectWithNoSizeHasThatOfItsOwnImage) {
  const auto place = [](const std::string& tile) {
    return Read(Map("<tileset tilewidth='70' tileheight='70'>" + tile + "</tileset>" +
                    Objects("<object gid='1' y='20'/>")))
        .objects.at(0)
        .at;
  };
  EXPECT_EQ(place("<tile id='0'/>"), (Place{3, -2}));
  EXPECT_EQ(place("<tile id='0'><image width='30' height='10'/></tile>"), (Place{1, 1}));
  EXPECT_EQ(place("<tile id='0' width='10'><image width='30' height='10'/></tile>"), (Place{0, 1}));
  EXPECT_EQ(Read(JsonMap(R"("tilesets":[{"tiles":[{"id":0,"imagewidth":30,"imageheight":10}]}],
      "layers":[{"type":"objectgroup","objects":[{"gid":1,"y":20}]}])"))
                .objects.at(0)
                .at,
            (Place{1, 1}));
}

TEST(Tiled, ObjectsFollowTheirOffsetsUnlessTilesHaveTheSame) {
  const auto place = [](const std::string& layers) { return Read(Map(layers)).objects.at(0).at; };
  const auto moved = [](int x, const std::string& layers) {
    return "<group offsetx='" + std::to_string(x) + "'>" + layers + "</group>";
  };
  const std::string tiles = CsvLayer("walls", "1,0,0,0,0,0,0,0");
  const std::string object = "<objectgroup><object x='5' y='5'/></objectgroup>";
  const std::string lower = "<objectgroup offsety='10'><object x='5' y='5'/></objectgroup>";
  EXPECT_EQ(place(tiles + moved(20, lower)), (Place{2, 1}));
  EXPECT_EQ(place(moved(20, tiles + lower)), (Place{0, 1}));
  EXPECT_EQ(place(tiles + moved(20, tiles + object)), (Place{0, 0}));
  EXPECT_EQ(place(moved(20, tiles) + tiles + object), (Place{0, 0}));
  EXPECT_EQ(Picture(Read(Map(moved(20, tiles)))), "#...|....");
  EXPECT_EQ(Picture(Read(Map(moved(20, Objects("<object type='wall' width='10' height='10'/>"))))),
            "..#.|....");
}

TEST(Tiled, OffsetsTurnsAndAlignmentsAreAsTheScreenShowsASlantedMap) {
  const auto place = [](const std::string& how, const std::string& content) {
    return Read("<map width='9' height='9' tilewidth='20' tileheight='10' " + how + ">" + content +
                "</map>")
        .objects.at(0)
        .at;
  };
  const std::string isometric = "orientation='isometric'";
  const std::string lower = "<objectgroup offsety='20'><object x='45' y='5'/></objectgroup>";
  EXPECT_EQ(place(isometric, lower), (Place{6, 2}));
  EXPECT_EQ(place("orientation='oblique' skewx='10'", lower), (Place{1, 2}));
  // Its centre lies 20 to the right of its position on the screen, and once turned 20 below.
  EXPECT_EQ(place(isometric, Objects("<object x='5' y='5' rotation='90'>"
                                     "<polyline points='0,0 20,-20'/></object>")),
            (Place{2, 2}));
  const auto aligned = [&](const std::string& alignment) {
    return place(isometric, "<tileset tilewidth='20' tileheight='30' objectalignment='" +
                                alignment + "'/>" + Objects("<object gid='1' x='21' y='21'/>"));
  };
  EXPECT_EQ(aligned("unspecified"), (Place{1, 1}));
  EXPECT_EQ(aligned("top"), (Place{4, 4}));
  EXPECT_EQ(aligned("bottomleft"), (Place{2, 1}));
}

TEST(Tiled, StaggeredCellsOfAnOddSizeLieWholePixelsApart) {
  const auto place = [](const std::string& how, const std::string& at) {
    return Read("<map width='50' height='50' tilewidth='21' tileheight='11' " + how + ">" +
                Objects("<object " + at + "/>") + "</map>")
        .objects.at(0)
        .at;
  };
  EXPECT_EQ(place("orientation='staggered'", "x='810' y='205'"), (Place{40, 40}));
  EXPECT_EQ(place("orientation='hexagonal' staggeraxis='x' hexsidelength='10'", "x='610' y='405'"),
            (Place{40, 40}));
}

TEST(Tiled, AnObjectHasThePropertiesOfItsTileAndBlocksAsThatDoes) {
  const auto read = [](const std::string& own) {
    return Read(Map("<tileset tilewidth='10' tileheight='10'><tile id='0' type='wall'>" +
                    Flag("solid", "false") + "</tile></tileset>" +
                    Objects("<object gid='1' y='10'>" + own + "</object>")));
  };
  EXPECT_EQ(PropertyOf(read("").objects.at(0).properties, "solid"), "false");
  EXPECT_EQ(Picture(read("")), "....|....");
  EXPECT_EQ(PropertyOf(read(Flag("solid", "true")).objects.at(0).properties, "solid"), "true");
  EXPECT_EQ(Picture(read(Flag("solid", "true"))), "#...|....");
}

TEST(Tiled, AnObjectInheritsFromItsTemplateAndItsTile) {
  const Files files = {
      {"sets/a.tsj", R"({"tiles": [{"id": 1, "type": "spawn"}]})"},
      {"sets/t.tx",
       "<template><tileset firstgid='1' source='a.tsj'/><object name='Start' gid='2'>"
       "<properties><property name='a' value='1'/><property name='b' value='1'/></properties>"
       "</object></template>"}};
  const WorldObject object =
      Read(Map("<tileset firstgid='9' source='..\\sets\\a.tsj'/>" +
               Objects("<object template='./../sets/t.tx' y='20'>" + Flag("b", "2") + "</object>")),
           files)
          .objects.at(0);
  EXPECT_EQ(object.type, "spawn");
  EXPECT_EQ(object.name, "Start");
  EXPECT_EQ(PropertyOf(object.properties, "a"), "1");
  EXPECT_EQ(PropertyOf(object.properties, "b"), "2");
}

TEST(Tiled, PropertiesReadAlikeInEveryDialect) {
  const Properties xml =
      Read(Map("<properties><property name='text'>a\nb</property>"
               "<property name='door' type='class'>" +
               Flag("open", "true") +
               "</property>"
               "<property name='keys' type='list'><item value='1.5'/></property></properties>"))
          .properties;
  EXPECT_THAT(xml, testing::IsSupersetOf(
                       Properties{{"door.open", "true"}, {"keys.0", "1.5"}, {"text", "a\nb"}}));
  EXPECT_EQ(Read(JsonMap(R"("properties":[{"name":"text","value":"a\nb"},
      {"name":"door","type":"class","value":{"open":true}},
      {"name":"keys","type":"list","value":[{"value":1.5}]}])"))
                .properties,
            xml);
  EXPECT_EQ(
      Read(JsonMap(R"("properties":{"text":"a\nb","door":{"open":true},"keys.0":1.5})")).properties,
      xml);
}

TEST(Tiled, AFlagOrANumberWithNoValueIsFalseOrZero) {
  EXPECT_THAT(Read(Map("<properties><property name='a' type='bool'/><property name='b' type='int'/>"
                       "<property name='c'/></properties>"))
                  .properties,
              testing::IsSupersetOf(Properties{{"a", "false"}, {"b", "0"}, {"c", ""}}));
}

TEST(Tiled, OldJsonKeepsTilePropertiesByNumber) {
  EXPECT_EQ(
      Picture(Read(JsonMap(R"("tilesets":[{"firstgid":1,"tileproperties":{"1":{"wall":"true"}}}],
      "layers":[{"type":"tilelayer","data":[1,2,0,0,0,0,0,0]}])"))),
      ".#..|....");
}

TEST(Tiled, AnInfiniteMapWithNoTilesHasItsStatedSize) {
  EXPECT_EQ(Picture(Read(Map("<layer><data encoding='csv'/></layer>", "infinite='1'"))),
            "....|....");
}

TEST(Tiled, BrokenDataIsNamedWithItsLayer) {
  const auto packed = [](const std::string& method, const std::string& data) {
    return Refusal(Map("<layer name='a'><data encoding='base64' compression='" + method + "'>" +
                       data + "</data></layer>"));
  };
  EXPECT_EQ(Refusal(Map(CsvLayer("a", "1,2"))),
            "maps/world: line 2: layer \"a\": the data has 2 cells, but 4 by 2 needs 8");
  EXPECT_THAT(Refusal(Map(CsvLayer("a", "1,2,3,4,5,-6"))), HasSubstr("\"-6\" at column 1, row 1"));
  EXPECT_THAT(packed("", "!!"), HasSubstr("not valid base64"));
  EXPECT_THAT(packed("lzma", "AAAA"), HasSubstr("the compression \"lzma\""));
  for (const char* method : {"gzip", "zlib", "zstd"}) {
    EXPECT_THAT(packed(method, Base64Cells({1, 2, 3, 4, 5, 6, 7, 8}, method).substr(0, 20)),
                HasSubstr("cut short"));
    EXPECT_THAT(packed(method, Base64Cells(std::vector<uint32_t>(99999), method)),
                HasSubstr("too many cells"));
  }
}

TEST(Tiled, BrokenJsonIsNamedWithItsLine) {
  EXPECT_THAT(Refusal(JsonMap(R"("layers":[{"type":"TileLayer"}])")),
              HasSubstr("no type of layer"));
  EXPECT_THAT(Refusal(JsonMap("\n\n\"layers\": [}\n")), HasSubstr("line 3: the JSON is broken"));
  EXPECT_THAT(Refusal(JsonMap("\"layers\":[\n{\"data\":[1,\n-2]}]")),
              HasSubstr("line 3: \"-2\" is not"));
  EXPECT_THAT(
      Refusal(JsonMap("\"layers\":[\n{\"name\":\"a\",\"type\":\"tilelayer\",\"data\":[1]}]")),
      HasSubstr("line 2: layer \"a\": the data has 1 cells"));
}

TEST(Tiled, AFileThatIsNamedMustBeThereAndNameNoOther) {
  const std::string map = Map("<tileset firstgid='1' source='a'/>");
  EXPECT_EQ(Refusal(map),
            "maps/world: line 2: tileset: cannot read \"maps/a\": there is no such file");
  EXPECT_THAT(Refusal(map, {{"maps/a", "<tileset source='a'/>"}}),
              HasSubstr("maps/a: line 1: tileset: a tileset's file cannot"));
  EXPECT_THAT(Refusal(map, {{"maps/a", map}}), HasSubstr("but it is none"));
  EXPECT_THAT(Refusal(Map(Objects("<object template='t'/>")),
                      {{"maps/t", "<template><object template='t'/></template>"}}),
              HasSubstr("a template cannot name another"));
}

}  // namespace
}  // namespace odeon
