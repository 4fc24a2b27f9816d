#include "odeon/cli/tournaments/lineup.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "odeon/bots/bot_spec.h"
#include "odeon/cli/child_process.h"
#include "odeon/cli/uci/uci_bot.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;

// Adds those of `parameters` that it lacks. Their letter case does not count, as in UCI.
absl::Status Supply(BotSpec& spec, const Settings& parameters) {
  for (const auto& [key, value] : parameters) {
    if (key.find_first_of(",=") != std::string::npos || value.find(',') != std::string::npos) {
      return absl::InvalidArgumentError(fmt::format("the parameter {} cannot hold a comma",
                                                    Quoted(fmt::format("{}={}", key, value))));
    }
    const auto is_it = [&key](const auto& each) { return absl::EqualsIgnoreCase(each.first, key); };
    const bool is_argument =
        spec.name == "mcts" && !spec.argument.empty() && absl::EqualsIgnoreCase(key, "simulations");
    if (is_argument || std::ranges::any_of(spec.parameters, is_it)) continue;
    spec.parameters.emplace_back(key, value);
    spec.text += fmt::format(",{}={}", key, value);
  }
  return absl::OkStatus();
}

// An engine is played by this very program's `bot`, in the sandbox like any other command.
absl::Status HostEngine(TournamentSetup& setup, const BotSpec& spec, EntrantCommand& command) {
  if (const std::string& game = setup.game.word; game.substr(0, game.find('@')) != "chess") {
    return absl::InvalidArgumentError("a UCI engine plays only chess, not " + Quoted(game));
  }
  std::error_code error;
  BotSpec found = spec;
  if (spec.argument.find('/') != std::string::npos) {
    found.argument = fs::absolute(setup.stable.folder / command.folder / spec.argument, error);
  }
  if (absl::Status sound = uci::CheckBot(found); !sound.ok()) return sound;
  const fs::path self = fs::read_symlink("/proc/self/exe", error);
  if (error) return absl::NotFoundError("cannot find this program's own file: " + error.message());
  command.words = {self, "bot", spec.text};
  setup.stable.shown.push_back(self);
  if (const auto engine = FindProgram(found.argument); engine.ok()) {
    setup.stable.shown.push_back(fs::absolute(*engine, error).lexically_normal());
  }
  return absl::OkStatus();
}

absl::Status SettleBot(TournamentSetup& setup, EntrantEntry& entry, const BotParameters& shared) {
  absl::StatusOr<BotSpec> spec = ParseBotSpec(entry.entrant.bot());
  if (!spec.ok()) return spec.status();
  absl::Status supplied = Supply(*spec, entry.parameters);
  if (shared.contains(spec->name)) supplied.Update(Supply(*spec, shared.at(spec->name)));
  if (!supplied.ok()) return supplied;
  entry.entrant.set_bot(spec->name == "uci" ? "" : spec->text);
  return spec->name == "uci" ? HostEngine(setup, *spec, entry.command) : absl::OkStatus();
}

bool IsDescribed(const EntrantCommand& command) {
  return !command.folder.empty() || !command.environment.empty() ||
         command.memory_bytes != EntrantCommand::kDefaultMemoryBytes;
}

}  // namespace

std::string NextEntrantPath(const TournamentSetup& setup) {
  return fmt::format("entrants[{}]", setup.plan.entrants_size());
}

void AddEntrant(TournamentSetup& setup, EntrantEntry entry, const BotParameters& shared) {
  const std::string path = NextEntrantPath(setup);
  v1::Entrant& entrant = entry.entrant;
  const bool is_bot = !entrant.bot().empty();
  const bool is_command = !entry.command.words.empty();
  const std::array kinds = {is_bot, is_command, !entrant.player().empty()};
  if (std::ranges::count(kinds, true) > 1) {
    setup.mistakes.Add(path, "an entrant is a bot, a command or a player; give only one of them");
  } else if (!is_bot && !entry.parameters.empty()) {
    setup.mistakes.Add(path + ".parameters", "only a bot has them");
  } else if (absl::Status bot = is_bot ? SettleBot(setup, entry, shared) : absl::OkStatus();
             !bot.ok()) {
    setup.mistakes.Add(path + ".bot", std::string(bot.message()));
  } else if (!entry.command.words.empty()) {
    entrant.set_hosted(true);
    entrant.set_player(setup.plan.name() + "/" + entrant.name());
    entry.command.name = entrant.name();
    setup.commands.push_back(std::move(entry.command));
  } else if (IsDescribed(entry.command)) {
    setup.mistakes.Add(path, "only a command or an engine has a folder, an environment or memory");
  } else if (!is_bot && entrant.player().empty()) {
    entrant.set_player(entrant.name());
  }
  *setup.plan.add_entrants() = std::move(entrant);
}

absl::StatusOr<std::vector<std::string>> SplitCommand(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char each : line) {
    if (quote == 0 && absl::ascii_isspace(each)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 && (each == '"' || each == '\'')) {
      quote = each;
    } else if (quote != 0 && each == quote) {
      quote = 0;
    } else {
      words.back() += each;
    }
  }
  if (quote != 0) return absl::InvalidArgumentError("a quote is not closed in " + Quoted(line));
  return words;
}

}  // namespace odeon::cli
