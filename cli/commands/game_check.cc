#include <fmt/core.h>

#include <optional>

#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/layout.h"
#include "odeon/engine/conformance/kit.h"

namespace odeon::cli {
namespace {

class GameCheck final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add({.name = "--count",
               .value = "N",
               .help = fmt::format("The number of games. Else {}, or as many as take {} steps.",
                                   CheckOptions().games, Grouped(CheckOptions().steps)),
               .read = Number(count_, 1, 1'000'000)});
    usage.Add(SeedFlag(seed_, "That of the first game. 0 unless given."));
    usage.Add(game_.SetFlag());
    usage.Add(game_.world.Flag());
    usage.details =
        "It plays random games, and checks at each step that the rules are repeatable, that they\n"
        "agree on what is legal and that they keep their secrets. A failure gives the line of "
        "play.";
    usage.examples = {"game check chess", "game check goofspiel --set seats=4 --count 1000"};
  }

  absl::Status Run(Context& context) override {
    const auto game = context.catalogue().Find(game_.name);
    if (!game.ok()) return AsUsageIfUnknown(game.status());
    absl::StatusOr<std::optional<GivenWorld>> world = game_.world.Load(context);
    if (!world.ok()) return world.status();
    CheckOptions options{.first_seed = seed_.value_or(0),
                         .world = *std::move(world),
                         .world_name = game_.world.word};
    if (count_) {
      options.games = *count_;
      options.steps = INT64_MAX;
    }
    const absl::StatusOr<CheckReport> report = CheckGame(**game, game_.settings, options);
    if (!report.ok()) return report.status();

    Json json;
    json.Add("game", game_.name)
        .Add("ok", !report->flaw)
        .Add("games", report->games)
        .Add("steps", report->steps)
        .Add("searchable", report->unsearchable.empty());
    if (const std::optional<Flaw>& flaw = report->flaw) {
      json.Add("check", flaw->check)
          .Add("reason", flaw->what)
          .Add("seed", flaw->seed)
          .Add("moves", flaw->moves);
      context.output().Print(json, flaw->Text(context.program()));
      return absl::FailedPreconditionError(game_.name + " does not conform");
    }
    std::string text = fmt::format("{} passes every check, in {} of {}.\n", game_.name,
                                   Counted(report->steps, "step", "steps"),
                                   Counted(report->games, "game", "games"));
    if (!report->unsearchable.empty()) {
      text += "mcts cannot play it: " + report->unsearchable + ".\n";
    }
    context.output().Print(json, text);
    return absl::OkStatus();
  }

 private:
  GameChoice game_;
  std::optional<int> count_;
  std::optional<uint64_t> seed_;
};

}  // namespace

std::unique_ptr<Command> GameCheckCommand() { return std::make_unique<GameCheck>(); }

}  // namespace odeon::cli
