#include "odeon/services/replays/file_games.h"

#include <fmt/core.h>

#include "odeon/engine/nearest.h"
#include "odeon/games/arcade/game_file.h"

namespace odeon::hosting {

absl::Status FileGames::ReadAny(PartReader& parts, const v1::Match& match,
                                const FileReading& reading) {
  const absl::StatusOr<const log::v1::Part*> part = parts.Peek();
  if (!part.ok() || !(*part)->has_game_source()) return part.status();
  std::string source = (*part)->game_source();
  parts.Pop();
  const Key key = KeyOf(match);
  if (const auto known = sources_.find(key); known != sources_.end()) {
    return known->second == source ? absl::OkStatus() : Altered("a game has two sources");
  }
  const Limits& limits = reading.limits;
  bytes_ += std::ssize(source);
  if (bytes_ > limits.games_bytes || std::ssize(sources_) >= limits.games) {
    return absl::ResourceExhaustedError(
        fmt::format("the file's games are over the limit of {}, or of {} bytes together",
                    limits.games, limits.games_bytes));
  }
  const arcade::GameFile file = arcade::ReadGameFile(source);
  if (!file.game) {
    const arcade::Mistake& first = file.mistakes.front();
    return absl::FailedPreconditionError(fmt::format(
        "the game {} has been altered, or needs a newer Odeon: {}{}{}", Quoted(match.game()),
        first.path, first.path.empty() ? "" : ": ", first.problem));
  }
  if (Key(file.game->name, file.game->version) != key || file.game->source != source) {
    return Altered("a game's source does not give its name and version");
  }
  sources_.emplace(key, std::move(source));
  return reading.on_game ? reading.on_game(*file.game) : absl::OkStatus();
}

absl::StatusOr<int> FileGames::LatestVersion(const std::string& name) {
  return absl::NotFoundError("neither this program nor the file has the game " + Quoted(name));
}

absl::StatusOr<std::shared_ptr<const GameDefinition>> FileGames::Load(const std::string& name,
                                                                      int version) {
  const auto found = sources_.find({name, version});
  if (found == sources_.end()) {
    return absl::NotFoundError(fmt::format(
        "neither this program nor the file has the game {} in version {}", Quoted(name), version));
  }
  return std::make_shared<const GameDefinition>(arcade::ReadGameFile(found->second).game.value());
}

}  // namespace odeon::hosting
