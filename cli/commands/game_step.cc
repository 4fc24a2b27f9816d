#include <fmt/format.h>

#include <optional>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/line_of_play.h"
#include "odeon/engine/drawing.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

constexpr size_t kMaxListedMoves = 4096;

void PrintPosition(const Game& game, const LineOfPlay& line, Output& output) {
  std::vector<std::string> moves = line.NextMoves(kMaxListedMoves + 1);
  const bool more_moves = moves.size() > kMaxListedMoves;
  if (more_moves) moves.pop_back();
  const std::vector<int> seats = line.NextSeats();
  const std::vector<int32_t> returns = game.Returns(line.state());
  std::string drawing = Draw(line.view());
  const std::string position(line.view().MetadataOf({}, "position"));
  Json json;
  json.Add("steps", line.state().steps())
      .Add("over", seats.empty())
      .Add("returns", returns)
      .Add("moves", moves)
      .Add("text", position.empty() ? drawing : position)
      .Add("to_act", seats);
  if (more_moves) {
    json.Add("more_moves", true);
    moves.emplace_back("...");
  }

  // One of several lines would be the board again.
  if (!position.empty() && position.find('\n') == std::string::npos) drawing += position + "\n";
  const std::string steps = Counted(line.state().steps(), "step", "steps");
  std::vector<std::string> names;
  names.reserve(seats.size());
  for (const int seat : seats) names.push_back(SeatName(game.schema(), seat));
  output.Print(json, seats.empty()
                         ? fmt::format("{}\nOver after {}. Returns: {}\n", drawing, steps,
                                       fmt::join(returns, " "))
                         : fmt::format("{}\nAfter {}, {} to move.\n{}", drawing, steps,
                                       fmt::join(names, " or "), Wrapped("Moves:", moves)));
}

class GameStep final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add({.name = "MOVE",
               .help = "As \"game show\" spells it. A game's only action needs no name.",
               .read = Texts(moves_),
               .repeated = true});
    usage.Add(SeedFlag(seed_, "Deals as in the first match of that seed. 0 unless given."));
    usage.Add(game_.SetFlag());
    usage.Add(game_.world.Flag());
    usage.details =
        "Where seats move at once, give their moves in seat order. The position is drawn\n"
        "with nothing hidden. It fails at the first illegal move.";
    usage.examples = {"game step tic_tac_toe 5 1 9", "game step connect_four 'drop 4' 'drop 4'",
                      "game step chess e2e4 c7c5", "game step kuhn_poker pass bet --seed 7"};
  }

  absl::Status Run(Context& context) override {
    const auto game = game_.Build(context);
    if (!game.ok()) return game.status();
    LineOfPlay line(**game, SeedOfDeal(seed_.value_or(0), (*game)->schema().name, 0));
    for (size_t i = 0; i < moves_.size(); ++i) {
      if (const absl::Status played = line.Play(moves_[i]); !played.ok()) {
        return absl::FailedPreconditionError(fmt::format(
            "move {}, {}: {}", i + 1, Quoted(moves_[i]), std::string(played.message())));
      }
    }
    PrintPosition(**game, line, context.output());
    return absl::OkStatus();
  }

 private:
  GameChoice game_;
  std::vector<std::string> moves_;
  std::optional<uint64_t> seed_;
};

}  // namespace

std::unique_ptr<Command> GameStepCommand() { return std::make_unique<GameStep>(); }

}  // namespace odeon::cli
