#include "odeon/bots/scripted.h"

#include <fmt/core.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "odeon/bots/scripted_skirmisher.h"
#include "odeon/bots/scripted_trader.h"

namespace odeon {
namespace {

absl::Status Check(const Schema& schema) {
  if (schema.name == "skirmish" || schema.name == "coffee_market") return absl::OkStatus();
  return absl::FailedPreconditionError(
      fmt::format("scripted plays skirmish and coffee_market, not {}", schema.name));
}

// A controller learns its game only with its first turn.
class ScriptedBot final : public Controller {
 public:
  explicit ScriptedBot(Seating seating) : seating_(std::move(seating)) {}

  Answer Act(Turn& turn) override {
    if (!script_) {
      if (const absl::Status can = Check(turn.schema()); !can.ok()) {
        throw std::invalid_argument(std::string(can.message()));
      }
      script_ = turn.schema().name == "skirmish" ? MakeSkirmisher(seating_) : MakeTrader(seating_);
    }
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
