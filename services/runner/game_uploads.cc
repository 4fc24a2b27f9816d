// How a GameLibrary takes a game in.

#include <fmt/core.h>

#include <string>

#include "odeon/games/arcade/game_file.h"
#include "odeon/services/runner/game_library.h"

namespace odeon::hosting {
namespace {

// Guests are one creator, since an address is not kept. The admin is "".
std::string CreatorOf(const Caller& caller) {
  return caller.is_admin() || !caller.player.empty() ? caller.account : "guests";
}

absl::Status OverLimit(std::string_view whose, const std::string& what) {
  return absl::ResourceExhaustedError(fmt::format("this would pass {} of {}", whose, what));
}

absl::Status CheckTotals(const GameTotals& totals, const GameTotals& most, std::string_view whose) {
  if (totals.versions > most.versions) {
    return OverLimit(whose, fmt::format("{} uploaded games", most.versions));
  }
  if (totals.source_bytes > most.source_bytes) {
    return OverLimit(whose, fmt::format("{} bytes of uploaded games", most.source_bytes));
  }
  return absl::OkStatus();
}

// A game that cannot be built is not worth storing.
arcade::GameFile ReadUpload(const std::string& text) {
  arcade::GameFile file = arcade::ReadGameFile(text);
  if (!file.game) return file;
  const absl::Status built = BuildGame(*file.game).status();
  if (!built.ok()) return {.mistakes = {{.problem = std::string(built.message())}}};
  return file;
}

}  // namespace

absl::Status GameLibrary::Add(const Caller& caller, const v1::AddGameRequest& request,
                              v1::AddGameResponse& response) {
  const arcade::GameFile file = ReadUpload(request.source());
  for (const arcade::Mistake& each : file.mistakes) {
    v1::Mistake& mistake = *response.add_mistakes();
    mistake.set_path(each.path);
    mistake.set_problem(each.problem);
  }
  if (!file.game) return absl::OkStatus();

  const auto own = catalogue_.Find(file.game->name);
  const bool is_built_in = own.ok() && (*own)->source == file.game->source;
  const GameDefinition& game = is_built_in ? **own : *file.game;
  if (!is_built_in) {
    absl::Status kept = Keep(caller, game, {request.validate_only(), request.keep_latest()});
    if (!kept.ok()) return kept;
  }
  v1::Game& listed = *response.mutable_game();
  listed.set_name(game.name);
  listed.set_version(game.version);
  listed.set_summary(game.summary);
  listed.set_uploaded(!is_built_in);
  return absl::OkStatus();
}

absl::Status GameLibrary::Keep(const Caller& caller, const GameDefinition& game, Addition how) {
  const std::scoped_lock lock(keeping_);
  if (absl::Status status = CheckName(caller, game.name, how); !status.ok()) return status;
  const absl::StatusOr<std::string> known = UploadedSource(game.name, game.version);
  if (!known.ok()) return known.status();
  if (!known->empty() && *known != game.source) {
    return absl::AlreadyExistsError(
        fmt::format("{} version {} has another source here; any change to the file gives it "
                    "another version",
                    game.name, game.version));
  }
  absl::Status status;
  if (known->empty()) status = CheckRoom(caller, std::ssize(game.source));
  if (!status.ok() || how.validate_only) return status;
  if (known->empty()) {
    status = store_.games().AddGame(
        {game.name, game.version, game.summary, CreatorOf(caller), game.source});
  }
  if (!status.ok() || how.keep_latest) return status;
  return store_.games().MakeLatest(game.name, game.version);
}

absl::Status GameLibrary::CheckName(const Caller& caller, const std::string& name, Addition how) {
  if (std::ssize(name) > limits_.name_bytes) {
    return absl::InvalidArgumentError(
        fmt::format("the game's name is over the limit of {} bytes", limits_.name_bytes));
  }
  if (const auto own = catalogue_.Find(name); own.ok()) {
    // Bots and exports know a C++ game by its name alone.
    if (how.keep_latest && !(*own)->source.empty()) return absl::OkStatus();
    return absl::AlreadyExistsError(name + " is built in; give your game another name");
  }
  if (how.keep_latest || caller.is_admin()) return absl::OkStatus();
  const absl::StatusOr<std::optional<LatestGame>> latest = FindName(name);
  if (!latest.ok() || !*latest || (*latest)->owner == CreatorOf(caller)) return latest.status();
  return absl::PermissionDeniedError(name + " is another's game; give yours another name");
}

absl::Status GameLibrary::CheckRoom(const Caller& caller, int64_t bytes) {
  const auto check = [&](const std::optional<std::string>& creator, const GameTotals& most) {
    const absl::StatusOr<GameTotals> totals = store_.games().Totals(creator);
    if (!totals.ok()) return totals.status();
    return CheckTotals({totals->versions + 1, totals->source_bytes + bytes}, most,
                       creator ? "one client's share" : "the limit");
  };
  absl::Status status = check(std::nullopt, {limits_.games, limits_.games_bytes});
  if (status.ok() && !caller.is_admin()) {
    status = check(CreatorOf(caller),
                   {limits_.ShareOf(limits_.games), limits_.ShareOf(limits_.games_bytes)});
  }
  return status.ok() ? store_.CheckRoom(limits_.reserve_bytes + bytes) : status;
}

}  // namespace odeon::hosting
