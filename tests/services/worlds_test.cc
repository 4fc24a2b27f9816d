// Adding, naming, reading and deleting worlds, through gRPC.

#include <absl/strings/str_cat.h>

#include <atomic>
#include <fstream>

#include "eventually.h"
#include "games/test_games.h"
#include "services/harness/test_server.h"
#include "services/harness/world_calls.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using hosting::kMiB;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* kLevels = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n";
constexpr const char* kTileset =
    R"(<tileset name="own" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>)";

std::string MapWith(const std::string& tileset, const std::string& layer = "ground") {
  return absl::StrCat(
      R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">)",
      R"(<tileset firstgid="1" source=")", tileset, R"("/><layer name=")", layer,
      R"(" width="2" height="1"><data encoding="csv">1,0</data></layer></map>)");
}

absl::Status Getting(const Client& client, const std::string& world) {
  return client.StatusOf<v1::GetWorldResponse>(Field("world", world));
}

TEST(Worlds, OneIsNamedByItsStemAndDigestAndStoredOnce) {
  TestServer server;
  const v1::StoredWorld world = Upload(*server, {{"packs/my levels.v2.txt", kLevels}}).value();
  EXPECT_EQ(world.name(), "my_levels_v2-" + world.outline().digest().substr(0, 8));
  EXPECT_EQ(world.outline().levels(), 2);

  const int rows = server.store().worlds().rows_appended();
  EXPECT_THAT(Upload(*server, {{"other.txt", kLevels}}).value(), Is(TextOf(world)));
  EXPECT_EQ(server.store().worlds().rows_appended(), rows);
  server.Restart();
  EXPECT_THAT(server->Get<v1::ListWorldsResponse>().worlds(), ElementsAre(Is(TextOf(world))));
}

TEST(Worlds, ANameADigestOrAnUnambiguousPartOfEitherFindsOne) {
  const TestServer server;
  const std::string digest = Added(*server, Noise(2, 1), "meadow");
  Added(*server, Noise(2, 2), "twin");
  Added(*server, Noise(2, 3), "twin");
  const std::string name = "meadow-" + digest.substr(0, 8);
  for (const std::string& word : {name, digest, digest.substr(0, 5), std::string("meadow")}) {
    EXPECT_EQ(server->Get<v1::GetWorldResponse>(Field("world", word)).world().name(), name);
  }
  const std::vector<std::string> names = WorldNames(*server);
  ASSERT_THAT(names, SizeIs(3));
  EXPECT_THAT(Getting(*server, "twin"), Fails(kInvalidArgument, names[1] + " or " + names[2]));
  EXPECT_THAT(Getting(*server, "maedow"), Fails(kNotFound, "did you mean \"" + name));
  EXPECT_EQ(
      server->Get<v1::GetGameResponse>("game: 'skirmish' world: 'meadow'").game().world().digest(),
      digest);
}

TEST(Worlds, ThousandsOfLevelsComeInPagesAndOneLoadsAlone) {
  const TestServer server;
  std::vector<WorldParts> levels;
  levels.reserve(2500);
  for (int level = 1; level <= 2500; ++level) levels.push_back(Noise(1 + level % 3, level));
  ASSERT_EQ(Upload(*server, {{"many", FileOf(levels)}}).status(), absl::OkStatus());
  uint32_t count = 0;
  std::string token;
  do {
    const auto page = server->Get<v1::GetWorldResponse>("world: 'many' page_size: 5000 " +
                                                        Field("page_token", token));
    EXPECT_LE(page.levels_size(), 1000);
    for (const v1::Level& level : page.levels()) {
      ASSERT_EQ(level.number(), ++count);
      ASSERT_EQ(level.width(), 1 + count % 3);
    }
    token = page.next_page_token();
  } while (!token.empty());
  EXPECT_EQ(count, 2500);

  EXPECT_THAT(
      server->Get<v1::FindPathResponse>("world: 'many' level: 2000 start: '0,0' goal: '2,0'"),
      Is("found: true length: 2 steps: 2 places: ['0,0', '1,0', '2,0']"));
  EXPECT_EQ(server.store().worlds().parts_read(), 1);
  EXPECT_THAT(server->StatusOf<v1::GetWorldResponse>("world: 'many' level: 2501"),
              Fails(kOutOfRange, "1 to 2500"));
  EXPECT_THAT(Download(*server, "many"), SizeIs(2500));
}

TEST(Worlds, AnUploadCannotMakeTheServerOpenAPath) {
  const TestServer server;
  const TemporaryFolder folder;
  const std::string real = folder.path() / "own.tsx";
  std::ofstream(real) << kTileset;
  const std::string beside = folder.path() / "map.tmx";
  std::ofstream(beside) << MapWith("own.tsx");
  for (const Files& files :
       {Files{{"map.tmx", MapWith(real)}}, Files{{beside, MapWith("own.tsx")}}}) {
    EXPECT_THAT(Upload(*server, files).status(),
                Fails(kFailedPrecondition, real + " was not sent"));
  }
  EXPECT_THAT(Upload(*server, {{beside, ""}}).status(), Fails(kFailedPrecondition, "map.tmx"));
  EXPECT_THAT(WorldNames(*server), IsEmpty());
  EXPECT_EQ(
      Upload(*server, {{"maps/map.tmx", MapWith("../sets/own.tsx")}, {"./sets/own.tsx", kTileset}})
          .status(),
      absl::OkStatus());
}

TEST(Worlds, AnUploadCannotMakeTheServerExpandAnEntity) {
  const TestServer server;
  const TemporaryFolder folder;
  std::ofstream(folder.path() / "secret") << "swordfish";
  for (const std::string& entity :
       {absl::StrCat("SYSTEM \"", (folder.path() / "secret").string(), "\""),
        std::string("\"swordfish\"")}) {
    const std::string map =
        "<!DOCTYPE map [<!ENTITY e " + entity + ">]>" + MapWith("own.tsx", "&e;");
    const auto world = Upload(*server, {{"map.tmx", map}, {"own.tsx", kTileset}});
    const std::string told =
        world.ok() ? TextOf(server->Get<v1::GetWorldResponse>(Field("world", world->name())))
                   : world.status().ToString();
    EXPECT_THAT(told, testing::Not(testing::HasSubstr("swordfish")));
    EXPECT_THAT(told, testing::ContainsRegex("&e;|entit|DOCTYPE"));
  }
}

TEST(Worlds, AnUploadThatStopsShortOrIsAlteredStoresNothing) {
  const TestServer server;
  const auto call =
      server->Begin<v1::AddWorldResponse>("path: 'cut.txt' " + Field("data", kLevels));
  EXPECT_EQ(call->Read(), std::nullopt);
  EXPECT_THAT(call->Finish(), Fails(kInvalidArgument, "without its last frame"));

  std::string file = FileOf({Noise(8)});
  EXPECT_THAT(Upload(*server, {{"w", file.substr(0, file.size() - 1)}}).status(),
              Fails(kFailedPrecondition, "w: the file is cut off"));
  file[file.size() - 100] ^= 1;
  EXPECT_THAT(Upload(*server, {{"w", file}}).status(), Fails(kFailedPrecondition, "altered"));
  EXPECT_THAT(server.store().worlds().Records().value(), IsEmpty());
}

TEST(Worlds, RowsOfOneThatWasNeverWholeDoNotShowAndAreSwept) {
  TestServer server;
  server.store().worlds().FailAfter(2);
  EXPECT_THAT(Upload(*server, {{"w", FileOf({Noise(600)})}}).status(), Fails(kUnavailable, "disk"));
  EXPECT_GT(server.store().worlds().rows_appended(), 0);
  EXPECT_THAT(WorldNames(*server), IsEmpty());
  EXPECT_TRUE(Eventually([&] { return server.store().worlds().Records().value().empty(); }));

  // What a kill leaves behind.
  server.store().worlds().FailAfter(std::nullopt);
  const int64_t draft = server.store().worlds().Begin().value();
  ASSERT_EQ(server.store().worlds().Append(draft, std::vector<WorldRow>{{0, 1, "part"}}),
            absl::OkStatus());
  server.Crash();
  EXPECT_THAT(WorldNames(*server), IsEmpty());
  EXPECT_TRUE(Eventually([&] { return server.store().worlds().Records().value().empty(); }));
  EXPECT_EQ(server.store().worlds().Row(draft, 0, 1).value(), std::nullopt);
}

TEST(Worlds, TheSameSeedAndSettingsGenerateTheSameWorldWithProgress) {
  const TestServer server;
  const std::string request = "generator: 'maze' settings {key: 'width' value: '41'} seed: ";
  v1::GenerateWorldResponse told;
  const auto call = server->Begin<v1::GenerateWorldResponse>(request + "1");
  while (const std::optional<std::string> bytes = call->Read()) told.MergeFromString(*bytes);
  ASSERT_EQ(call->Finish(), absl::OkStatus());
  ASSERT_EQ(told.reports_size(), 4);
  EXPECT_THAT(told.reports(0), Is("progress {stage: STAGE_WAITING}"));
  EXPECT_THAT(told.reports(1), Is("progress {stage: STAGE_MAKING}"));
  EXPECT_EQ(told.reports(2).progress().done(), told.reports(2).progress().total());
  const v1::StoredWorld& world = told.reports(3).world();
  EXPECT_EQ(world.outline().width(), 41);
  EXPECT_EQ(Generate(*TestServer(), request + "1").value().name(), world.name());
  EXPECT_NE(Generate(*server, request + "2").value().name(), world.name());

  EXPECT_THAT(Generate(*server, "generator: 'mase'").status(), Fails(kNotFound, "\"maze\"?"));
  EXPECT_THAT(Generate(*server, "generator: 'maze' settings {key: 'widht' value: '9'}").status(),
              Fails(kInvalidArgument, "\"width\"?"));
  EXPECT_EQ(server->Get<v1::ListGeneratorsResponse>().generators(1).settings(0).name(), "width");
}

TEST(Worlds, GeneratingStopsWhenItsClientGoesOrTheServerStops) {
  std::atomic<int> begun = 0;
  std::atomic<int> stopped = 0;
  Catalogue catalogue = TestGames();
  catalogue.AddGenerator({"endless", "", [&](SettingsReader&) -> WorldMaker {
                            return [&](Random&, const Cancelled& cancelled) {
                              ++begun;
                              stopped += Eventually(cancelled) ? 1 : 0;
                              return Noise(2);
                            };
                          }});
  TestServer server({}, catalogue);
  auto call = server->Begin<v1::GenerateWorldResponse>("generator: 'endless'");
  ASSERT_TRUE(Eventually([&] { return begun == 1; }));
  call.reset();
  ASSERT_TRUE(Eventually([&] { return stopped == 1; }));

  const Client stays(server.grpc_address());
  call = stays.Begin<v1::GenerateWorldResponse>("generator: 'endless'");
  ASSERT_TRUE(Eventually([&] { return begun == 2; }));
  server.Restart();
  EXPECT_EQ(stopped, 2);
  EXPECT_THAT(WorldNames(*server), IsEmpty());
}

TEST(Worlds, GuestsOfAnOpenServerReadPlayersAddAndTheAdminDeletes) {
  const TestServer server({.listen = "0.0.0.0:0", .insecure = true, .guests = true});
  const Client player = server->As(server.admin().AddPlayer("ann"));
  EXPECT_THAT(Upload(*server, {{"w", kLevels}}).status(), Fails(kPermissionDenied, "a player's"));
  EXPECT_THAT(Generate(*server, "generator: 'maze'").status(), Fails(kPermissionDenied));
  EXPECT_EQ(Generate(player, "generator: 'maze'").value().creator(), "ann");
  EXPECT_THAT(Download(*server, "maze"), SizeIs(1));
  EXPECT_THAT(server->Get<v1::RenderWorldResponse>("world: 'maze'").png(),
              testing::StartsWith("\x89PNG"));
  EXPECT_THAT(player.StatusOf<v1::DeleteWorldResponse>("world: 'maze'"), Fails(kPermissionDenied));
  EXPECT_TRUE(server.admin().Get<v1::DeleteWorldResponse>("world: 'maze'").world().deleted());
  EXPECT_THAT(Getting(*TestServer({.guests = false}), "maze"), Fails(kUnauthenticated));
}

TEST(Worlds, EachLimitIsNamed) {
  TestServer server({.limits = {.share_percent = 50, .worlds = 2, .world_bytes = kMiB}});
  EXPECT_THAT(Upload(*server, {{"w", FileOf({Noise(600)})}}).status(),
              Fails(kResourceExhausted, "limit of 1 MiB"));
  EXPECT_THAT(Generate(*server,
                       "generator: 'obstacles' settings {key: 'width' value: '1100'} "
                       "settings {key: 'height' value: '1000'}")
                  .status(),
              Fails(kFailedPrecondition, "limit of 1 MiB"));
  const Client player = server->As(server.admin().AddPlayer("ann"));
  Added(player, Noise(2, 1));
  EXPECT_THAT(Generate(player, "generator: 'maze'").status(),
              Fails(kResourceExhausted, "share of 1 worlds"));
  Added(*server, Noise(2, 2));
  EXPECT_THAT(Generate(server.admin(), "generator: 'maze'").status(),
              Fails(kResourceExhausted, "limit of 2 worlds"));
  EXPECT_NO_THROW(Added(player, Noise(2, 2)));

  server.options().limits = {.reserve_bytes = INT64_MAX};
  server.Restart();
  EXPECT_THAT(Generate(*server, "generator: 'maze'").status(),
              Fails(kResourceExhausted, "reserve"));
}

TEST(Worlds, APathTooLongForAMessageComesInPages) {
  const TestServer server;
  Added(*server, {.width = 600'000, .height = 1, .tiles = std::vector<Tile>(600'000, kFloor)});
  int places = 0;
  std::string token;
  do {
    const auto page = server->Get<v1::FindPathResponse>(
        "world: 'noise' start: '0,0' goal: '599999,0' " + Field("page_token", token));
    ASSERT_EQ(page.places(0), absl::StrCat(places, ",0"));
    places += page.places_size();
    token = page.next_page_token();
  } while (!token.empty());
  EXPECT_EQ(places, 600'000);
}

}  // namespace
}  // namespace odeon::harness
