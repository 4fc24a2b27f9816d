#include "odeon/bots/scripted.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/bots/scripted_arcade.h"
#include "odeon/bots/scripted_skirmisher.h"
#include "odeon/bots/scripted_trader.h"

namespace odeon {
namespace {

absl::Status Check(const Schema& schema) {
  if (schema.name == "skirmish" || schema.name == "coffee_market") return absl::OkStatus();
  const std::vector<std::string_view> arcade = ScriptedArcadeGames();
  if (std::ranges::count(arcade, schema.name) > 0) return CheckArcadeScript(schema);
  return absl::FailedPreconditionError(
      fmt::format("scripted plays {}, coffee_market and skirmish, not {}", fmt::join(arcade, ", "),
                  schema.name));
}

std::unique_ptr<Controller> MakeScript(const Schema& schema, const Seating& seating) {
  if (const absl::Status can = Check(schema); !can.ok()) {
    throw std::invalid_argument(std::string(can.message()));
  }
  if (schema.name == "skirmish") return MakeSkirmisher(seating);
  if (schema.name == "coffee_market") return MakeTrader(seating);
  return MakeArcadePlayer(schema);
}

// A controller learns its game only with its first turn.
class ScriptedBot final : public Controller {
 public:
  explicit ScriptedBot(Seating seating) : seating_(std::move(seating)) {}

  Answer Act(Turn& turn) override {
    if (!script_) script_ = MakeScript(turn.schema(), seating_);
    return script_->Act(turn);
  }

 private:
  Seating seating_;
  std::unique_ptr<Controller> script_;
};

}  // namespace

Entrant ScriptedEntrant() {
  return {.make = [](const Seating& seating) { return std::make_unique<ScriptedBot>(seating); },
          .check = Check};
}

}  // namespace odeon
