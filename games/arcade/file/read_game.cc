#include "odeon/games/arcade/file/read_game.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>

#include "odeon/games/arcade/file/read_look.h"
#include "odeon/games/arcade/file/read_objects.h"
#include "odeon/games/arcade/file/read_quantity.h"

namespace odeon::arcade {
namespace {

constexpr Fixed kMostCount = 1'000'000'000 * kOne;

int ReadMultiple(const Record& rates, const char* key, int base, const char* base_key) {
  if (!rates.Has(key)) return base;
  const int rate = rates[key].Whole();
  if (rate % base != 0) {
    rates[key].Complain(fmt::format("this must be a multiple of the {} {}", base, base_key));
  }
  return rate;
}

void ReadRates(const Value& value, Blueprint& game) {
  game.frames = game.cycles = game.physics = 1;
  const std::optional<Record> rates = value.Fields();
  if (!rates) return;
  game.frames = (*rates)["frames"].Whole();
  game.cycles = ReadMultiple(*rates, "cycles", game.frames, "frames");
  game.physics = ReadMultiple(*rates, "physics", game.cycles, "cycles");
}

void ReadArena(const Record& arena, Blueprint& game) {
  game.width = arena["width"].Whole();
  game.height = arena["height"].Whole();
  game.look.emplace_back("color", ReadColor(arena["color"]));
}

void ReadWorld(const Record& world, Blueprint& game) {
  game.tile = world["cell"].Whole();
  game.look.emplace_back("cell", std::to_string(game.tile));
  game.look.emplace_back("wall_color", ReadColor(world["color"]));
  for (const Value& item : world["rows"].Items()) {
    const std::string& row = game.rows.emplace_back(item.Text());
    if (row.empty() || !std::ranges::all_of(row, absl::ascii_isprint)) {
      item.Complain("a row has an ASCII character for each cell");
    } else if (row.size() != game.rows[0].size()) {
      item.Complain(fmt::format("this row has {} cells, and the first has {}", row.size(),
                                game.rows[0].size()));
    }
  }
  if (game.rows.empty()) return;
  game.width = game.tile * static_cast<int>(game.rows[0].size());
  game.height = game.tile * static_cast<int>(game.rows.size());
  if (std::max(game.width, game.height) > kMostSide) {
    world.Complain(fmt::format("this is {} by {} units, and a side may have {}", game.width,
                               game.height, kMostSide));
  }
}

void ReadCounters(const Value& map, bool are_meters, Blueprint& game) {
  for (const auto& [name, value] : map.Entries()) {
    const std::optional<Record> record = value.Fields();
    Counter counter{.name = name, .is_meter = are_meters};
    if (record) {
      counter.per_seat = (*record)["per_seat"].Flag();
      counter.reset = (*record)["reset"].Word<Reset>();
      counter.min = (*record)["min"].Number();
      counter.max = (*record)["max"].Number();
      counter.start = (*record)["start"].Number();
      if (are_meters) counter.rate = (*record)["rate"].Number();
      if (counter.min > counter.max) {
        value.Complain(R"(its "min" is above its "max")");
      } else if (!record->Has("start")) {
        counter.start = std::clamp(counter.start, counter.min, counter.max);
      } else if (counter.start < counter.min || counter.start > counter.max) {
        value.Complain(fmt::format("it starts outside its bounds of {} to {}",
                                   FixedText(counter.min), FixedText(counter.max)));
      }
    }
    if (name == "score" && !are_meters) {
      counter.per_seat = true;
      game.counters[Blueprint::kScore] = counter;
    } else if (name == "lives" && !game.has_lives) {
      value.Complain(R"(lives are given at the top of the file, as in "lives": 3)");
    } else if (IsReservedNumber(name) ||
               std::ranges::count(game.counters, name, &Counter::name) > 0) {
      value.Complain(fmt::format("\"{}\" already has a meaning", name));
    } else {
      game.counters.push_back(counter);
    }
  }
}

void ReadNumbers(const Record& file, Blueprint& game) {
  game.counters = {{.name = "score", .per_seat = true, .min = -kMostCount, .max = kMostCount},
                   {.name = "level", .start = kOne, .min = kOne, .max = 1'000'000 * kOne}};
  game.has_lives = file.Has("lives");
  if (game.has_lives) {
    game.counters.push_back(
        {.name = "lives", .per_seat = true, .start = file["lives"].Number(), .max = 1'000 * kOne});
  }
  ReadCounters(file["counters"], false, game);
  ReadCounters(file["meters"], true, game);
}

void ReadSounds(const Value& map, Blueprint& game) {
  for (const auto& [name, value] : map.Entries()) {
    game.sounds.push_back(name);
    if (const std::optional<Record> sound = value.Fields()) {
      game.look.emplace_back("sound." + name, ReadSound(*sound));
    }
  }
}

}  // namespace

Blueprint ReadGame(const nlohmann::json& json, Mistakes& mistakes) {
  const FieldRule whole{.type = FieldRule::Type::kRecord, .record = "game"};
  const std::optional<Record> fields = Value(&json, whole, "", mistakes).Fields();
  if (!fields) return {};
  const Record& file = *fields;
  file["format"].Whole();
  file["$schema"].Text();
  Blueprint game{.name = file["name"].Name(),
                 .summary = file["summary"].Text(),
                 .seats = file["seats"].Whole(),
                 .cell_size = file["cell_size"].Whole(),
                 .time_limit = file["time_limit"].Whole(),
                 .waits_for_input = file["advance"].Word() == 1};
  game.returns_score = file.Has("returns") ? file["returns"].Word() == 0 : game.seats == 1;
  ReadRates(file["rates"], game);
  const std::optional<Record> arena = file["arena"].Fields();
  if (arena) ReadArena(*arena, game);
  if (const std::optional<Record> world = file["world"].Fields()) {
    ReadWorld(*world, game);
    if (arena && (arena->Has("width") || arena->Has("height"))) {
      arena->Complain("the \"world\" already gives the arena its size");
    }
  }
  ReadNumbers(file, game);
  ReadSounds(file["sounds"], game);
  const Declarations declared = ReadObjects(file["objects"], game);
  const Scope scope(game, declared, -1);
  game.next_level = ReadQuantity(file["next_level"], scope);
  game.win = ReadQuantity(file["win"], scope);
  game.lose = ReadQuantity(file["lose"], scope);
  return game;
}

}  // namespace odeon::arcade
