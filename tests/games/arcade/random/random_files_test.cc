#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "games/arcade/random/random_file.h"
#include "games/arcade/random/slips.h"
#include "games/arcade/random/trial.h"
#include "odeon/games/arcade/game_file.h"
#include "odeon/games/arcade/quantity.h"

namespace odeon::arcade {
namespace {

using End = Trial::End;

void AddFeaturesOf(const RecordRule& rule, Features& all) {
  if (!rule.shorthand.empty()) all.insert(InOrder({rule.name, " in short"}));
  for (const FieldRule& field : rule.fields) {
    const std::string key = InOrder({rule.name, ".", field.name});
    all.insert(key);
    for (const std::string_view word : field.words) all.insert(InOrder({key, "=", word}));
  }
  for (const RecordRule& type : rule.types) {
    all.emplace(type.name);
    AddFeaturesOf(type, all);
  }
}

Features AllFeatures() {
  Features all = {"range", "least", "most", "direction keys", "several seats"};
  for (const RecordRule& rule : RecordRules()) AddFeaturesOf(rule, all);
  all.erase("game.cell_size");
  for (const Unit* unit : Units()) {
    for (const auto& [word, value] : unit->words) all.insert(InOrder({unit->name, " ", word}));
  }
  const auto add = [&](std::string_view prefix, const auto& words) {
    for (const char* word : words) all.insert(InOrder({prefix, word}));
  };
  add("formula ", kOperators);
  add("formula ", kUnaryFunctions);
  add("formula ", kBinaryFunctions);
  add("formula ", kPropertyNames);
  add("formula ", std::array{"count", "index", "row", "column", "time", "dt", "pointer.x",
                             "rule.score", "lives", "hp", "part0.active"});
  add("target ", std::array{"self", "other", "p", "pointer", "edges", "left", "walls"});
  return all;
}

void ExpectReplay(const GameDefinition& game, uint64_t seed, const Trial& first) {
  const GameFile again = ReadGameFile(game.source);
  ASSERT_TRUE(again.game);
  EXPECT_EQ(again.game->source, game.source);
  const Trial replay = PlayTrial(*again.game, seed, static_cast<int>(seed % kTrialSteps));
  EXPECT_EQ(replay.error, first.error);
  EXPECT_EQ(replay.digests, first.digests);
}

void ExpectSameWithCellSize(int size, const GameDefinition& game, uint64_t seed, Trial first) {
  SCOPED_TRACE(fmt::format("with a cell_size of {}", size));
  const GameFile file =
      ReadGameFile(fmt::format("{{\"cell_size\":{},{}", size, game.source.substr(1)));
  ASSERT_TRUE(file.game);
  Trial other = PlayTrial(*file.game, seed);
  ASSERT_NE(other.end, End::kFailed) << other.error;
  // The index decides how much work a step is, and so whether it meets that limit.
  if (first.end == End::kTooMuchWork || other.end == End::kTooMuchWork) {
    const size_t shared = std::min(first.digests.size(), other.digests.size());
    first.digests.resize(shared);
    other.digests.resize(shared);
  } else {
    EXPECT_EQ(other.error, first.error);
  }
  EXPECT_EQ(other.digests, first.digests);
}

struct Tally {
  int refused = 0;
  int limited = 0;
  int played = 0;
  Features unplayed = AllFeatures();
};

void TryFile(uint64_t seed, Tally& tally) {
  RandomFile random = WriteRandomFile(seed);
  if (seed % 5 == 0) random = {WithSlips(random.text, seed)};
  SCOPED_TRACE(fmt::format("seed {}: {}", seed, random.text));
  const GameFile file = ReadGameFile(random.text);
  ASSERT_EQ(file.game.has_value(), file.mistakes.empty());
  if (!file.game) {
    ++tally.refused;
    return;
  }
  const Trial trial = PlayTrial(*file.game, seed);
  ASSERT_NE(trial.end, End::kFailed) << trial.error;
  ExpectReplay(*file.game, seed, trial);
  for (const int size : {0, 5, 200}) ExpectSameWithCellSize(size, *file.game, seed, trial);
  if (trial.end != End::kPlayed) {
    ++tally.limited;
    return;
  }
  ++tally.played;
  if (BuildGame(*file.game).value()->schema().seats() > 1) random.features.insert("several seats");
  for (const std::string& feature : random.features) tally.unplayed.erase(feature);
}

TEST(RandomFiles, AreRefusedOrPlayAlikeAgainAndWithAnyCellSize) {
  const char* wanted =
      std::getenv("ODEON_RANDOM_FILES");  // NOLINT(concurrency-mt-unsafe): one thread.
  const int files = wanted == nullptr ? 1'000 : std::stoi(wanted);
  Tally tally;
  for (int seed = 0; seed < files && !HasFailure(); ++seed) TryFile(seed, tally);
  fmt::print("{} played, {} met a limit, {} were refused\n", tally.played, tally.limited,
             tally.refused);
  EXPECT_GE(tally.played, files / 2);
  EXPECT_GT(tally.limited, 0);
  EXPECT_GT(tally.refused, 0);
  EXPECT_THAT(tally.unplayed, testing::IsEmpty());
}

}  // namespace
}  // namespace odeon::arcade
