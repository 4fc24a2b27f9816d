#include "odeon/engine/conformance/kit.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "odeon/engine/belief.h"
#include "odeon/engine/conformance/checks.h"
#include "odeon/engine/move_text.h"

namespace odeon {
namespace conformance {
namespace {

// Later steps of a game are only played, to see that it ends.
constexpr int kMostCheckedSteps = 2000;
constexpr int kMostSteps = 200'000;

std::string ShellWord(const std::string& word) {
  const auto is_plain = [](char each) {
    return absl::ascii_isalnum(each) ||
           std::string_view("_-+=.,:/").find(each) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return "'" + absl::StrReplaceAll(word, {{"'", "'\\''"}}) + "'";
}

void Record(const Schema& schema, std::span<const SeatMove> moves, std::vector<std::string>& line) {
  const bool first_answer = schema.step_rule == StepRule::kFirstAnswer;
  if (moves.empty()) line.emplace_back("decline");
  for (const auto& [seat, move] : moves) {
    line.push_back((first_answer ? fmt::format("{}:", seat) : "") + MoveText(schema, move));
  }
}

void CheckEnd(const Game& game, const State& state) {
  const Phase phase = game.PhaseOf(state);
  if (phase == Phase::kTruncated && !game.rules().has_own_step_limit) {
    Fail("termination",
         "it has not ended after {} steps. End it by its rules, or declare a StepLimit",
         state.steps());
  }
  if (phase == Phase::kPlaying && state.steps() >= kMostSteps) {
    Fail("termination", "it has not ended after {} steps, nor reached its StepLimit", kMostSteps);
  }
}

// Adds the moves to `line` as it goes. Returns the number of steps.
int CheckOneGame(const Game& game, const Game& twin, uint64_t seed, bool searchable,
                 std::vector<std::string>& line) {
  const Seed deal = SeedOfDeal(seed, game.schema().name, 0);
  FastChance luck(seed);
  Walk walk(game, deal);
  Shadows shadows(twin, deal);
  ViewChecker views(walk);
  while (true) {
    const bool checked = walk.state().steps() < kMostCheckedSteps;
    if (checked) {
      CheckMoves(walk, luck);
      shadows.Compare(walk);
      views.Check(walk);
      CheckSecrecy(walk, luck);
      if (searchable) CheckSampling(walk, luck);
    }
    CheckEnd(game, walk.state());
    if (walk.over()) return walk.state().steps();
    const std::vector<SeatMove> moves = walk.Pick(luck);
    if (!Game::AwaitedWorld(walk.state())) Record(game.schema(), moves, line);
    walk.Step(moves, /*look=*/checked);
    if (checked) shadows.Step(moves);
  }
}

void CheckGames(const Game& game, const Game& twin, const CheckOptions& options,
                CheckReport& report, Flaw& flaw) {
  for (; report.games < options.games && report.steps < options.steps; ++report.games) {
    flaw.seed = options.first_seed + report.games;
    flaw.moves.clear();
    report.steps += CheckOneGame(game, twin, flaw.seed, report.unsearchable.empty(), flaw.moves);
  }
  if (report.games > 0 && report.steps == 0 && !game.rules().open_seats) {
    Fail("dead_ends", "nobody can act at the start. Does OnStart give someone the turn?");
  }
}

}  // namespace
}  // namespace conformance

std::string Flaw::Command(std::string_view program) const {
  using conformance::ShellWord;
  std::string command = fmt::format("{} game step {} --seed {}", program, ShellWord(game), seed);
  for (const auto& [key, value] : settings)
    command += " --set " + ShellWord(fmt::format("{}={}", key, value));
  if (!world.empty()) command += " --world " + ShellWord(world);
  const auto like_a_flag = [](const std::string& move) { return move.starts_with('-'); };
  if (std::ranges::any_of(moves, like_a_flag)) command += " --";
  for (const std::string& move : moves) command += " " + ShellWord(move);
  return command;
}

std::string Flaw::Text(std::string_view program) const {
  std::string heading = fmt::format("{} fails the check \"{}\": {}\n", game, check, what);
  if (check == "declaration") return heading;
  return fmt::format("{}To get there:\n  {}\n", heading, Command(program));
}

absl::StatusOr<CheckReport> CheckGame(const GameDefinition& game, const Settings& settings,
                                      const CheckOptions& options) {
  const auto built = BuildGame(game, settings, options.world);
  if (absl::IsInvalidArgument(built.status())) return built.status();
  CheckReport report;
  Flaw flaw{.game = game.name, .settings = settings, .world = options.world_name};
  const auto fail = [&](std::string check, std::string what) {
    flaw.check = std::move(check);
    flaw.what = std::move(what);
    report.flaw = std::move(flaw);
    return report;
  };
  if (!built.ok()) return fail("declaration", std::string(built.status().message()));
  const auto twin = BuildGame(game, settings, options.world);
  if (!twin.ok() || !(*twin)->schema().HasShapeOf((*built)->schema())) {
    return fail("declaration", "declaring it a second time gives another game");
  }
  report.unsearchable = std::string(CanSample(**built).message());
  try {
    conformance::CheckGames(**built, **twin, options, report, flaw);
  } catch (const conformance::Failure& failure) {
    return fail(failure.check(), failure.what());
  } catch (const ReturnError& error) {
    return fail("returns", error.what());
  } catch (const std::exception& error) {
    return fail("rules", error.what());
  }
  return report;
}

}  // namespace odeon
