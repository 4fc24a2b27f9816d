#pragma once

// The conformance kit, for a game's GoogleTest tests:
//
//   TEST(MyGame, Conforms) { EXPECT_TRUE(odeon::Conforms(MyGame())); }

#include <gtest/gtest.h>
#include <odeon/game.h>

#include "odeon/engine/conformance/kit.h"  // IWYU pragma: export

namespace odeon {

// A failure says what is wrong, and gives the command that plays the line to it.
inline testing::AssertionResult Conforms(const GameDefinition& game, const Settings& settings = {},
                                         const CheckOptions& options = {}) {
  const absl::StatusOr<CheckReport> report = CheckGame(game, settings, options);
  if (!report.ok()) return testing::AssertionFailure() << report.status().message();
  if (report->flaw) return testing::AssertionFailure() << report->flaw->Text("YOUR_PROGRAM");
  return testing::AssertionSuccess() << game.name << " passes in " << report->games << " games";
}

}  // namespace odeon
