#include <fmt/core.h>

#include <optional>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/game_file.h"
#include "odeon/cli/layout.h"
#include "odeon/engine/conformance/kit.h"

namespace odeon::cli {
namespace {

void PrintMistakes(const GameFile& file, Output& output) {
  std::vector<Json> mistakes;
  mistakes.reserve(file.contents.mistakes.size());
  for (const auto& [path, problem] : file.contents.mistakes) {
    mistakes.emplace_back().Add("path", path).Add("problem", problem);
  }
  for (const std::string& line : file.MistakeLines()) output.Say(line + "\n");
  output.Print(Json().Add("file", file.path).Add("ok", false).Add("mistakes", mistakes), "");
}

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
        "play.\nA file's mistakes come first, all at once.";
    usage.examples = {"game check chess", "game check goofspiel --set seats=4 --count 1000"};
  }

  absl::Status Run(Context& context) override {
    if (!game_.IsFile(context)) {
      const absl::StatusOr<GameDefinition> game = game_.Find(context);
      return game.ok() ? Check(context, *game) : game.status();
    }
    const absl::StatusOr<GameFile> file = GameFile::Read(context, game_.word);
    if (!file.ok()) return file.status();
    if (file->contents.game) return Check(context, *file->contents.game);
    PrintMistakes(*file, context.output());
    return file->Verdict();
  }

 private:
  absl::Status Check(Context& context, const GameDefinition& game) const {
    absl::StatusOr<std::optional<GivenWorld>> world = game_.world.Load(context);
    if (!world.ok()) return world.status();
    CheckOptions options{.first_seed = seed_.value_or(0),
                         .world = *std::move(world),
                         .world_name = game_.world.word};
    if (count_) {
      options.games = *count_;
      options.steps = INT64_MAX;
    }
    absl::StatusOr<CheckReport> report = CheckGame(game, game_.settings, options);
    if (!report.ok()) return report.status();

    Json json;
    json.Add("game", game.name)
        .Add("ok", !report->flaw)
        .Add("games", report->games)
        .Add("steps", report->steps)
        .Add("searchable", report->unsearchable.empty());
    if (std::optional<Flaw>& flaw = report->flaw) {
      flaw->game = game_.word;
      json.Add("check", flaw->check)
          .Add("reason", flaw->what)
          .Add("seed", flaw->seed)
          .Add("moves", flaw->moves);
      context.output().Print(json, flaw->Text(context.program()));
      return absl::FailedPreconditionError(game_.word + " does not conform");
    }
    std::string text = fmt::format("{} passes every check, in {} of {}.\n", game_.word,
                                   Counted(report->steps, "step", "steps"),
                                   Counted(report->games, "game", "games"));
    if (!report->unsearchable.empty()) {
      text += "mcts cannot play it: " + report->unsearchable + ".\n";
    }
    context.output().Print(json, text);
    return absl::OkStatus();
  }

  GameChoice game_;
  std::optional<int> count_;
  std::optional<uint64_t> seed_;
};

}  // namespace

std::unique_ptr<Command> GameCheckCommand() { return std::make_unique<GameCheck>(); }

}  // namespace odeon::cli
