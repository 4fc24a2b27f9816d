#include "odeon/bots/mcts.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <stdexcept>

#include "odeon/bots/forward_model.h"
#include "odeon/bots/tree_search.h"
#include "odeon/engine/nearest.h"

namespace odeon {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

constexpr int kMaxSimulations = 10'000'000;

struct Parameters {
  std::optional<int> simulations;
  std::optional<int> movetime_ms;
  std::optional<int> depth;
  double exploration = SearchOptions().exploration;
  bool heuristic = true;
};

absl::Status MustBe(const std::string& key, std::string_view what, const std::string& value) {
  return absl::InvalidArgumentError(
      fmt::format("mcts: {} must be {}, not {}", key, what, Quoted(value)));
}

absl::Status Set(const std::string& key, const std::string& value, Parameters& parameters) {
  const auto whole = [&](std::optional<int>& number, int min, int max) {
    if (absl::SimpleAtoi(value, &number.emplace()) && *number >= min && *number <= max) {
      return absl::OkStatus();
    }
    return MustBe(key, fmt::format("a whole number from {} to {}", min, max), value);
  };
  if (key == "simulations") return whole(parameters.simulations, 1, kMaxSimulations);
  if (key == "movetime") return whole(parameters.movetime_ms, 1, 3'600'000);
  if (key == "depth") return whole(parameters.depth, 0, 1'000'000);
  if (key == "exploration") {
    double& number = parameters.exploration;
    const bool valid = absl::SimpleAtod(value, &number) && number >= 0 && number <= 100;
    return valid ? absl::OkStatus() : MustBe(key, "a number from 0 to 100", value);
  }
  if (key == "heuristic") {
    const std::string word = absl::AsciiStrToLower(value);
    parameters.heuristic = word == "on";
    const bool valid =
        word == "on" || word == "off" || absl::SimpleAtob(word, &parameters.heuristic);
    return valid ? absl::OkStatus() : MustBe(key, "on or off", value);
  }
  const std::vector<std::string> known = {"simulations", "movetime", "depth", "exploration",
                                          "heuristic"};
  return absl::InvalidArgumentError("mcts: " + UnknownName("parameter", key, known));
}

// The rest of the time is for the way there and back, and for the moves to come.
std::optional<microseconds> TimeToThink(const Turn& turn, const Parameters& parameters) {
  constexpr milliseconds kMargin(20);
  constexpr milliseconds kReserve(300);
  std::optional<microseconds> time;
  const auto cap = [&](microseconds most) { time = std::min(time.value_or(most), most); };
  if (parameters.movetime_ms) cap(milliseconds(*parameters.movetime_ms));
  if (const auto left = turn.time_left()) cap((*left - kMargin) / 2);
  if (const auto bank = turn.bank()) cap((*bank - kReserve) / 20 + turn.increment() / 2);
  return time;
}

absl::StatusOr<ForwardModel> ModelOf(const Schema& schema, const Catalogue& games) {
  absl::StatusOr<ForwardModel> model = ForwardModel::For(schema, games);
  if (model.ok()) return model;
  return absl::FailedPreconditionError(
      fmt::format("mcts cannot play {}: {}", schema.name, std::string(model.status().message())));
}

class MctsBot final : public Controller {
 public:
  MctsBot(const Parameters& parameters, std::shared_ptr<const Catalogue> games, const Seed& seed)
      : parameters_(parameters), games_(std::move(games)), chance_(seed) {}

  Answer Act(Turn& turn) override {
    const auto start = std::chrono::steady_clock::now();
    const std::optional<microseconds> time = TimeToThink(turn, parameters_);
    const int most =
        parameters_.simulations.value_or(parameters_.movetime_ms ? kMaxSimulations : 1000);

    const Game& game = GameOf(turn);
    const Belief belief(game, turn.view(), turn.seat());
    TreeSearch search(game, belief, turn.seat(), OptionsFor(game), chance_.Split());
    int done = 0;
    for (; done < most && !search.settled() && !turn.cancelled(); ++done) {
      if (time && std::chrono::steady_clock::now() - start >= *time) break;
      search.Simulate();
    }
    const TreeSearch::Verdict best = search.Best();
    turn.Annotate("search", fmt::format("value {:+.2f}, {} simulations", best.value, done),
                  Turn::Readers::kThisSeat);
    return best.move;
  }

 private:
  const Game& GameOf(const Turn& turn) {
    if (!model_) {
      absl::StatusOr<ForwardModel> model = ModelOf(turn.schema(), *games_);
      if (!model.ok()) throw std::invalid_argument(std::string(model.status().message()));
      model_ = *std::move(model);
    }
    return model_->game();
  }

  SearchOptions OptionsFor(const Game& game) const {
    const bool heuristic = parameters_.heuristic && game.rules().heuristic;
    return {.exploration = parameters_.exploration,
            .depth = parameters_.depth.value_or(heuristic ? 0 : SearchOptions().depth),
            .heuristic = heuristic};
  }

  const Parameters parameters_;
  const std::shared_ptr<const Catalogue> games_;
  FastChance chance_;
  std::optional<ForwardModel> model_;
};

}  // namespace

absl::StatusOr<Entrant> MctsEntrant(const BotSpec& spec, const Catalogue& games) {
  Parameters parameters;
  absl::Status status;
  if (!spec.argument.empty()) status = Set("simulations", spec.argument, parameters);
  for (const auto& [key, value] : spec.parameters) {
    status.Update(Set(absl::AsciiStrToLower(key), value, parameters));
  }
  if (!status.ok()) return status;
  const auto kept = std::make_shared<const Catalogue>(games);
  return Entrant{.label = spec.text,
                 .make =
                     [=](const Seating& seating) {
                       return std::make_unique<MctsBot>(parameters, kept, seating.seed);
                     },
                 .check = [=](const Schema& schema) { return ModelOf(schema, *kept).status(); },
                 .thinks = true};
}

}  // namespace odeon
