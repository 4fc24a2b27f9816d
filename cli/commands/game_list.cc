#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

// Only the names, versions and summaries.
absl::StatusOr<std::vector<GameDefinition>> FindGames(Context& context) {
  std::vector<GameDefinition> games;
  if (context.flags().server.empty()) {
    for (const GameDefinition* game : context.catalogue().Latest()) games.push_back(*game);
    return games;
  }
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  absl::Status listed =
      remote->ForEachPage(v1::ListGamesRequest(), [&](const v1::ListGamesResponse& page) {
        for (const v1::Game& game : page.games()) {
          games.push_back({game.name(), static_cast<int>(game.version()), game.summary()});
        }
        return absl::OkStatus();
      });
  if (!listed.ok()) return listed;
  return games;
}

class GameList final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.details = "These are the program's own games, or with --server, that server's.";
    usage.examples = {"game list", "game list --server 127.0.0.1:50051 --json"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<std::vector<GameDefinition>> games = FindGames(context);
    if (!games.ok()) return games.status();
    Listing listing(context.output(), {"NAME", "VERSION", "SUMMARY"});
    for (const GameDefinition& game : *games) {
      listing.Add(
          Json().Add("name", game.name).Add("version", game.version).Add("summary", game.summary),
          {game.name, std::to_string(game.version), game.summary});
    }
    listing.Flush();
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> GameListCommand() { return std::make_unique<GameList>(); }

}  // namespace odeon::cli
