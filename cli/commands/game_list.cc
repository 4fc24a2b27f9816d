#include <map>
#include <string>

#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

struct GameLine {
  int version = 0;
  std::string summary;
  bool uploaded = false;
};

using GameLines = std::map<std::string, GameLine>;

absl::StatusOr<GameLines> FindGames(Context& context) {
  GameLines games;
  const bool only_servers = !context.flags().server.empty();
  if (!only_servers) {
    for (const GameDefinition* game : context.catalogue().Latest()) {
      games[game->name] = {game->version, game->summary};
    }
  }
  if (!MayHaveUploads(context)) return games;
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  absl::Status listed =
      remote->ForEachPage(v1::ListGamesRequest(), [&](const v1::ListGamesResponse& page) {
        for (const v1::Game& game : page.games()) {
          if (!only_servers && !game.uploaded()) continue;
          games.insert(
              {game.name(), {static_cast<int>(game.version()), game.summary(), game.uploaded()}});
        }
        return absl::OkStatus();
      });
  if (!listed.ok()) return listed;
  return games;
}

class GameList final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.details =
        "These are the program's own games and the data folder's, or with --server, that server's.";
    usage.examples = {"game list", "game list --server 127.0.0.1:50051 --json"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<GameLines> games = FindGames(context);
    if (!games.ok()) return games.status();
    Listing listing(context.output(), {"NAME", "VERSION", "SUMMARY"});
    for (const auto& [name, game] : *games) {
      listing.Add(Json()
                      .Add("name", name)
                      .Add("version", game.version)
                      .Add("summary", game.summary)
                      .Add("uploaded", game.uploaded),
                  {name, std::to_string(game.version), game.summary});
    }
    listing.Flush();
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> GameListCommand() { return std::make_unique<GameList>(); }

}  // namespace odeon::cli
