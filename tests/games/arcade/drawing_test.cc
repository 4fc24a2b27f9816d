#include "odeon/engine/drawing.h"

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

using testing::HasSubstr;

TEST(ArenaDrawing, ShowsWallsShapesNumbersAndMeters) {
  const Arena arena(
      R"({"name": "label", "role": "interface", "x": 24, "y": 20, "look": {"show": "score"}},
                       {"name": "hero", "at": "P", "size": 4, "look": {"glyph": "@"}},
                       {"name": "secret", "look": {"hidden": true}},
                       {"name": "rug", "role": "decorative", "x": 20, "y": 12, "width": 24, "look": {"glyph": "~"}})",
      R"("world": {"cell": 8, "rows": ["######", "#.P..#", "#....#"]}, "counters": {"score": 42},
                       "meters": {"air": 25})");
  EXPECT_EQ(Draw(arena.view(0)),
            "+------------+\n"
            "|############|\n"
            "|##~~~@~~  ##|\n"
            "|##   42   ##|\n"
            "+------------+\n"
            "[#####               ] air\n"
            "cycle 0, level 1, air 25\n"
            "seat seat0: return 42, outcome playing, keys -, score 42\n");
}

TEST(ArenaDrawing, CyclesThroughFrames) {
  Arena arena(R"({"name": "dot", "size": 1, "look": {"glyph": "XZ", "frame_time": 0.25}})");
  for (const char* glyph : {"X", "X", "Z", "Z", "X"}) {
    EXPECT_THAT(Draw(arena.view(0)), HasSubstr(glyph));
    arena.Run(1);
  }
}

TEST(Looks, AreMetadataAndNeverChangePlay) {
  Arena plain(R"({"name": "dot", "vx": 8})");
  Arena fine(
      R"({"name": "dot", "vx": 8, "look": {"color": ["Red", "#0aF"], "color_by": "level", "frames": ["#./.#", ".#/#."]}})");
  EXPECT_EQ(fine.Run(3).digest(), plain.Run(3).digest());
  const auto hint = [&](const char* key) {
    return fine.view(0).MetadataOf({Subject::Type::kEntity, 2}, key);
  };
  EXPECT_EQ(hint("color"), "#e5484d #00aaff");
  EXPECT_EQ(hint("frames"), "#./.# .#/#.");
  EXPECT_EQ(hint("width"), "8");
  EXPECT_EQ(hint("shape"), "box");
}

}  // namespace
}  // namespace odeon::arcade
