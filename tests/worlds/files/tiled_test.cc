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
