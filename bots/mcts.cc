#include "odeon/bots/mcts.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <stdexcept>
#include <utility>

#include "odeon/bots/forward_model.h"
#include "odeon/bots/tree_search.h"
#include "odeon/engine/nearest.h"

namespace odeon {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

constexpr int kDefaultSimulations = 1'000;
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

absl::StatusOr<Parameters> ParametersOf(const BotSpec& spec) {
  Parameters parameters;
  absl::Status status;
  if (!spec.argument.empty()) status = Set("simulations", spec.argument, parameters);
  for (const auto& [key, value] : spec.parameters) {
    status.Update(Set(absl::AsciiStrToLower(key), value, parameters));
  }
  if (!status.ok()) return status;
  return parameters;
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

using Searchable = absl::StatusOr<std::shared_ptr<const Game>>;

absl::Status CannotPlay(const Schema& schema, const absl::Status& cause) {
  return absl::FailedPreconditionError(
      fmt::format("mcts cannot play {}: {}", schema.name, std::string(cause.message())));
}

Searchable OwnCopyOf(const Schema& schema, const Catalogue& games) {
  absl::StatusOr<ForwardModel> model = ForwardModel::For(schema, games);
  if (!model.ok()) return CannotPlay(schema, model.status());
  const auto kept = std::make_shared<const ForwardModel>(*std::move(model));
  return std::shared_ptr<const Game>(kept, &kept->game());
}

Searchable ForSearch(std::shared_ptr<const Game> game, const Catalogue& games) {
  // A game that has been given a world can load its levels, which no seat may look into.
  if (game->schema().world) return OwnCopyOf(game->schema(), games);
  if (const absl::Status can = CanSample(*game); !can.ok()) return CannotPlay(game->schema(), can);
  return game;
}

class MctsBot final : public Controller {
 public:
  using FindGame = std::function<Searchable(const Schema&)>;

  MctsBot(const Parameters& parameters, FindGame find_game, const Seed& seed)
      : parameters_(parameters), find_game_(std::move(find_game)), chance_(seed) {}

  Answer Act(Turn& turn) override {
    const auto start = std::chrono::steady_clock::now();
    const std::optional<microseconds> time = TimeToThink(turn, parameters_);
    const int most = parameters_.simulations.value_or(
        parameters_.movetime_ms ? kMaxSimulations : kDefaultSimulations);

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
    if (!game_) {
      Searchable found = find_game_(turn.schema());
      if (!found.ok()) throw std::invalid_argument(std::string(found.status().message()));
      game_ = *std::move(found);
    }
    return *game_;
  }

  SearchOptions OptionsFor(const Game& game) const {
    const bool heuristic = parameters_.heuristic && game.rules().heuristic;
    return {.exploration = parameters_.exploration,
            .depth = parameters_.depth.value_or(heuristic ? 0 : SearchOptions().depth),
            .heuristic = heuristic};
  }

  const Parameters parameters_;
  const FindGame find_game_;
  FastChance chance_;
  std::shared_ptr<const Game> game_;
};

Entrant EntrantOf(const BotSpec& spec, const Parameters& parameters,
                  const MctsBot::FindGame& find_game) {
  return {.label = spec.text,
          .make =
              [=](const Seating& seating) {
                return std::make_unique<MctsBot>(parameters, find_game, seating.seed);
              },
          .check = [=](const Schema& schema) { return find_game(schema).status(); },
          .thinks = true};
}

}  // namespace

absl::StatusOr<Entrant> MctsEntrant(const BotSpec& spec, const Catalogue& games) {
  const absl::StatusOr<Parameters> parameters = ParametersOf(spec);
  if (!parameters.ok()) return parameters.status();
  const auto kept = std::make_shared<const Catalogue>(games);
  return EntrantOf(spec, *parameters,
                   [kept](const Schema& schema) { return OwnCopyOf(schema, *kept); });
}

absl::StatusOr<Entrant> BoundedMctsEntrant(const BotSpec& spec, std::shared_ptr<const Game> game,
                                           const Catalogue& games, int64_t most_simulations) {
  const absl::StatusOr<Parameters> parameters = ParametersOf(spec);
  if (!parameters.ok()) return parameters.status();
  if (parameters->movetime_ms) {
    return absl::InvalidArgumentError("mcts: a server's bot takes no movetime; give simulations");
  }
  if (const int wanted = parameters->simulations.value_or(kDefaultSimulations);
      wanted > most_simulations) {
    return absl::InvalidArgumentError(fmt::format(
        "mcts: {} simulations are over the limit of {} for a move", wanted, most_simulations));
  }
  const Searchable searched = ForSearch(std::move(game), games);
  if (!searched.ok()) return absl::InvalidArgumentError(searched.status().message());
  return EntrantOf(spec, *parameters,
                   [kept = *searched](const Schema& /*schema*/) -> Searchable { return kept; });
}

}  // namespace odeon
