#include "worlds/files/in_memory.h"
#include "worlds/files/random_file.h"

namespace odeon {
namespace {

using testing::HasSubstr;

std::string MapOfSize(const std::string& size, const std::string& content) {
  return "<map tilewidth='1' tileheight='1' " + size + ">" + content + "</map>";
}

TEST(WorldLimits, TooManyCellsAreRefusedBeforeAnyIsRead) {
  const std::string chunk = "' y='0' width='1' height='1'>1</chunk>";
  for (const std::string& text : {
           std::string("type octile\nheight 8193\nwidth 8192\nmap\n"),
           std::string("#@$.#|99999999999#"),
           std::string("#@$.#|9000#9000(|#)"),
           MapOfSize("width='8193' height='8192'", ""),
           MapOfSize("width='99999999999' height='1'", ""),
           MapOfSize("width='4096' height='4096'", Repeated("<layer/>", 5)),
           MapOfSize("infinite='1'",
                     "<layer><data><chunk width='9000' height='9000'/></data></layer>"),
           MapOfSize("infinite='1'", std::string("<layer><data><chunk x='0")
                                         .append(chunk)
                                         .append("<chunk x='99999999")
                                         .append(chunk)
                                         .append("</data></layer>")),
       }) {
    EXPECT_THAT(Refusal(text), HasSubstr("67,108,864 cells")) << text;
  }
}

TEST(WorldLimits, TheMillionAndFirstNodeIsRefused) {
  std::string text;
  for (int node = 0; node <= World::kMaxNodes; node += 2) {
    text.append(std::to_string(node)).append(" ").append(std::to_string(node + 1)).append("\n");
  }
  EXPECT_THAT(Refusal(text),
              HasSubstr("line 500001: the world is over the limit of 1,000,000 nodes"));
}

TEST(WorldLimits, TooManyRowsOfEdgesAreRefusedBeforeAnyIsRead) {
  const std::string unreadable_row = "1 2 heavy\n";
  EXPECT_THAT(Refusal("\n" + unreadable_row + Repeated(Repeated("1 2\n", 1000), 20'000)),
              HasSubstr("line 20000002: the edge list is over the limit of 20,000,000 rows"));
}

TEST(WorldLimits, AFileThatUnpacksTooFarIsRefused) {
  EXPECT_THAT(Refusal(Repeated(Compressed(std::string(1 << 20, ' '), "zstd"), 513)),
              HasSubstr("512 MiB"));
}

TEST(WorldLimits, ATreeThatWouldTakeTooMuchMemoryIsNotBuilt) {
  EXPECT_THAT(Refusal(Repeated(Repeated("<a>b", 1000), 17000)), HasSubstr("2 GiB"));
}

TEST(WorldLimits, WhatATilesetMultipliesCountsAsMemory) {
  std::string tilesets;
  for (int first = 1; first < 1200; ++first) {
    tilesets.append("<tileset source='a' firstgid='").append(std::to_string(first)).append("'/>");
  }
  std::string tiles;
  for (int id = 0; id < 30000; ++id)
    tiles.append("<tile id='").append(std::to_string(id)).append("'/>");
  EXPECT_THAT(Refusal(MapOfSize("width='1' height='1'", tilesets),
                      {{"maps/a", "<tileset>" + tiles + "</tileset>"}}),
              HasSubstr("2 GiB"));
}

TEST(WorldLimits, DeepNestingIsRefused) {
  const auto nest = [](const std::string& open, const std::string& close) {
    return Repeated(open, 50000) + Repeated(close, 50000);
  };
  for (const std::string& text : {
           MapOfSize("width='1' height='1'", nest("<group>", "</group>")),
           MapOfSize("width='1' height='1'",
                     nest("<properties><property>", "</property></properties>")),
           "{\"a\":" + nest("[", "]") + "}",
           "#@$.#" + nest("(", ")"),
       }) {
    EXPECT_THAT(Refusal(text), HasSubstr("64 levels")) << text.substr(0, 80);
  }
}

TEST(WorldLimits, EachFileIsAskedForOnceAndThereCannotBeTooMany) {
  std::string objects;
  for (int i = 0; i < 10000; ++i)
    objects.append("<object template='").append(std::to_string(i / 2)).append("'/>");
  std::map<std::string, int> asked;
  const FileSource files = [&](const std::string& path) -> std::string {
    EXPECT_EQ(++asked[path], 1) << path;
    if (path != "map") return "<template><object/></template>";
    return MapOfSize("width='1' height='1'", "<objectgroup>" + objects + "</objectgroup>");
  };
  EXPECT_THAT([&] { ReadWorldFile("map", files); },
              testing::ThrowsMessage<WorldError>(HasSubstr("4,096 files")));
}

TEST(WorldLimits, AShapeThatWouldTakeTooLongToFillIsRefused) {
  const std::string polygon = "<polygon points='" + Repeated("0,0 999,999 ", 300) + "'/>";
  EXPECT_THAT(
      Refusal(MapOfSize("width='1000' height='1000'",
                        "<objectgroup><object type='wall'>" + polygon + "</object></objectgroup>")),
      HasSubstr("cells times corners"));
}

TEST(WorldLimits, ReadingCanBeCancelledPartWay) {
  for (const std::string& text : {
           Repeated("1 2\n", 20000),
           "type octile\nheight 20000\nwidth 1\nmap\n" + Repeated(".\n", 20000),
           Repeated("#@$.#\n\n", 20000),
           MapOfSize("width='20000' height='1'",
                     "<layer><data>" + Repeated("1,", 20000) + "</data></layer>"),
       }) {
    int asked = 0;
    EXPECT_THAT(
        [&] {
          ReadWorldFile("a", [&](const std::string&) { return text; }, [&] { return ++asked > 3; });
        },
        testing::ThrowsMessage<WorldError>(HasSubstr("cancelled")));
  }
}

}  // namespace
}  // namespace odeon
