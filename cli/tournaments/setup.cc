#include "odeon/cli/tournaments/setup.h"

#include <fmt/core.h>
#include <odeon/client.h>

#include "odeon/cli/data_folder.h"
#include "odeon/cli/input_file.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;

std::string TextOf(const absl::Status& status) { return std::string(status.message()); }

// As against the trouble of a server or a link.
bool IsMistake(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsNotFound(status) ||
         absl::IsFailedPrecondition(status);
}

void CheckCommands(TournamentSetup& setup, const CommonFlags& flags) {
  if (setup.commands.empty()) return;
  std::error_code ignored;
  StableOptions& stable = setup.stable;
  for (const auto& data : {DataFolder::Locate(flags.data), DataFolder::Locate("")}) {
    if (data.ok()) stable.hidden.push_back(fs::absolute(*data, ignored));
  }
  if (!flags.server.empty() && !flags.insecure && !flags.tls_ca.empty()) {
    stable.ca = fs::absolute(flags.tls_ca, ignored);
  }
  if (const absl::Status possible = stable.sandbox ? Stable::CheckSandbox() : absl::OkStatus();
      !possible.ok()) {
    const bool has_file = !setup.mistakes.file().empty();
    setup.mistakes.Add("sandbox", TextOf(possible) + (has_file ? "" : " (here: --no-sandbox)"));
  }
  auto command = setup.commands.begin();
  for (int i = 0; i < setup.plan.entrants_size(); ++i) {
    if (!setup.plan.entrants(i).hosted()) continue;
    if (const absl::Status sound = Stable::Check(*command++, stable); !sound.ok()) {
      setup.mistakes.Add(fmt::format("entrants[{}].command", i), TextOf(sound));
    }
  }
}

absl::Status SettleGame(TournamentSetup& setup, Context& context) {
  const absl::StatusOr<std::string> world = setup.game.world.OnServer(context);
  if (!world.ok() && !IsMistake(world.status())) return world.status();
  if (!world.ok()) {
    setup.mistakes.Add("world", TextOf(world.status()));
    setup.game.world = {};
  }
  MatchOptions matches;
  if (absl::Status found = setup.game.OnServer(context, matches); !found.ok()) {
    if (!IsMistake(found)) return found;
    setup.mistakes.Add("game", TextOf(found));
  }
  setup.plan.set_game(matches.game);
  setup.plan.set_version(matches.version);
  setup.plan.mutable_settings()->insert(matches.settings.begin(), matches.settings.end());
  if (!matches.world.empty()) setup.plan.set_world(matches.world);
  return absl::OkStatus();
}

void AddOpening(TournamentSetup& setup, const BookOpening& opening) {
  v1::Opening& added = *setup.plan.add_openings();
  added.mutable_settings()->insert(opening.settings.begin(), opening.settings.end());
  added.mutable_moves()->Add(opening.moves.begin(), opening.moves.end());
}

void ReadBook(TournamentSetup& setup, const GameDefinition& game) {
  if (const auto file = OpenFile(setup.book); !file.ok()) {
    setup.mistakes.Add("openings.file", TextOf(file.status()));
    return;
  }
  const auto book = ReadOpeningBook(setup.book, game, setup.game.settings, setup.book_options);
  if (!book.ok()) {
    setup.mistakes.AddPlaced(book.status());
    return;
  }
  for (const BookOpening& opening : *book) {
    setup.mistakes.Mark(fmt::format("openings[{}]", setup.plan.openings_size()),
                        {setup.book, opening.line});
    AddOpening(setup, opening);
  }
}

// The server has a better word for what is wrong with the game or its settings, so that is left
// out.
absl::Status SettleOpenings(TournamentSetup& setup, Context& context) {
  if (setup.book.empty() && setup.written_openings.empty()) return absl::OkStatus();
  const absl::StatusOr<GameDefinition> game = setup.game.Find(context);
  if (!game.ok() && !IsMistake(game.status())) return game.status();
  if (!game.ok()) {
    setup.mistakes.Add("game", TextOf(game.status()));
  } else if (!setup.book.empty()) {
    ReadBook(setup, *game);
  }
  for (size_t i = 0; game.ok() && i < setup.written_openings.size(); ++i) {
    const auto opening = ParseOpening(setup.written_openings[i], *game, setup.game.settings);
    if (opening.ok()) {
      AddOpening(setup, *opening);
    } else {
      setup.mistakes.Add(fmt::format("openings[{}]", i), TextOf(opening.status()));
    }
  }
  return absl::OkStatus();
}

// Before openings are read, so that a slip in a setting is told at its own line, and once.
absl::Status CheckGame(TournamentSetup& setup, Context& context) {
  const v1::TournamentPlan& plan = setup.plan;
  MatchOptions matches{.game = plan.game(),
                       .version = static_cast<int>(plan.version()),
                       .settings = setup.game.settings,
                       .world = plan.world()};
  absl::Status whole = FetchSchema(context, matches).status();
  if (!IsMistake(whole)) return whole;
  // The part at fault is the one without which the complaint changes.
  const auto matters = [&](const MatchOptions& without) {
    return FetchSchema(context, without).status() != whole;
  };
  std::string path = "game";
  for (const auto& [key, unused] : setup.game.settings) {
    MatchOptions without = matches;
    without.settings.erase(key);
    if (path == "game" && matters(without)) path = "settings." + key;
  }
  matches.world.clear();
  if (path == "game" && !plan.world().empty() && matters(matches)) path = "world";
  setup.mistakes.Add(path, TextOf(whole));
  return absl::OkStatus();
}

}  // namespace

absl::Status TournamentSetup::Settle(Context& context) {
  CheckCommands(*this, context.flags());
  if (!mistakes.empty()) return mistakes.Tell(context.output());
  if (absl::Status reached = Remote::Connect(context).status(); !reached.ok()) return reached;
  for (const auto step : {SettleGame, CheckGame, SettleOpenings}) {
    if (absl::Status done = step(*this, context); !done.ok()) return done;
    if (!mistakes.empty()) return mistakes.Tell(context.output());
  }
  return Create(context, /*validate_only=*/true).status();
}

absl::StatusOr<v1::CreateTournamentResponse> TournamentSetup::Create(Context& context,
                                                                     bool validate_only) {
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  v1::CreateTournamentRequest request;
  *request.mutable_plan() = plan;
  request.set_validate_only(validate_only);
  absl::StatusOr<v1::CreateTournamentResponse> response = remote->Call(request);
  if (absl::IsAlreadyExists(response.status())) {
    mistakes.Add("name", fmt::format("{}; undo the change, choose a new name, or give that one up "
                                     "with \"{} tournament delete\"",
                                     TextOf(response.status()), context.program()));
  } else if (!response.ok()) {
    return response;
  } else {
    for (const v1::Mistake& each : response->mistakes()) {
      mistakes.Add(each.path(), each.problem());
    }
  }
  if (!mistakes.empty()) return mistakes.Tell(context.output());
  return response;
}

}  // namespace odeon::cli
