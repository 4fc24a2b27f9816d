// Finding and listing a library's games. game_uploads.cc adds them.

#include "odeon/services/runner/game_library.h"

#include <fmt/core.h>

#include <map>
#include <utility>
#include <vector>

#include "odeon/engine/nearest.h"
#include "odeon/games/arcade/game_file.h"
#include "odeon/services/runner/paging.h"

namespace odeon::hosting {
namespace {

// An estimate of what a game holds once it is read and built, for each byte of its source.
constexpr int64_t kBytesPerSourceByte = 16;

v1::Game Listed(const std::string& name, int version, const std::string& summary, bool uploaded) {
  v1::Game game;
  game.set_name(name);
  game.set_version(version);
  game.set_summary(summary);
  game.set_uploaded(uploaded);
  return game;
}

}  // namespace

absl::StatusOr<std::optional<LatestGame>> GameLibrary::FindName(const std::string& name) {
  absl::StatusOr<std::vector<LatestGame>> found = store_.games().LatestGames(name, 1);
  if (!found.ok()) return found.status();
  if (found->empty() || found->front().name != name) return std::nullopt;
  return std::move(found->front());
}

absl::Status GameLibrary::Unknown(const std::string& name) {
  const auto uploaded = store_.games().LatestGames("", Limits::kItemsInPage);
  if (!uploaded.ok()) return uploaded.status();
  std::vector<std::string> names;
  for (const GameDefinition* game : catalogue_.Latest()) names.push_back(game->name);
  for (const LatestGame& game : *uploaded) {
    if (!catalogue_.Find(game.name).ok()) names.push_back(game.name);
  }
  return absl::NotFoundError(UnknownName("game", name, names));
}

absl::StatusOr<int> GameLibrary::LatestVersion(const std::string& name) {
  if (const auto own = catalogue_.Find(name); own.ok()) return (*own)->version;
  const absl::StatusOr<std::optional<LatestGame>> latest = FindName(name);
  if (!latest.ok()) return latest.status();
  if (!*latest) return Unknown(name);
  return (*latest)->version;
}

absl::Status GameLibrary::CheckKnown(const std::string& name) {
  return LatestVersion(name).status();
}

absl::StatusOr<GameRecord> GameLibrary::FindRecord(const std::string& name, int version) {
  absl::StatusOr<std::optional<GameRecord>> record = store_.games().FindGame(name, version);
  if (!record.ok()) return record.status();
  if (*record) return **std::move(record);
  const absl::StatusOr<int> latest = LatestVersion(name);
  if (!latest.ok()) return latest.status();
  return absl::NotFoundError(
      fmt::format("{} has no version {}; the latest is {}", name, version, *latest));
}

absl::StatusOr<std::shared_ptr<const GameDefinition>> GameLibrary::Load(const std::string& name,
                                                                        int version) {
  const absl::StatusOr<GameRecord> record = FindRecord(name, version);
  if (!record.ok()) return record.status();
  arcade::GameFile file = arcade::ReadGameFile(record->source);
  // As for any game that this program lacks, its live matches are then left for one that has it.
  if (!file.game || file.game->name != name || file.game->version != version) {
    return absl::NotFoundError(fmt::format(
        "the stored source of {} version {} is damaged, or needs a newer Odeon", name, version));
  }
  const int64_t bytes = kBytesPerSourceByte * std::ssize(record->source);
  budget_.Charge(bytes);
  return std::shared_ptr<const GameDefinition>(
      new GameDefinition(*std::move(file.game)),
      [&budget = budget_, bytes](const GameDefinition* game) {
        delete game;
        budget.Charge(-bytes);
      });
}

absl::StatusOr<std::string> GameLibrary::UploadedSource(const std::string& name, int version) {
  if (catalogue_.Find(name, version).ok()) return "";
  absl::StatusOr<std::optional<GameRecord>> record = store_.games().FindGame(name, version);
  if (!record.ok()) return record.status();
  return *record ? std::move((*record)->source) : "";
}

absl::StatusOr<bool> GameLibrary::HasUploads() {
  const absl::StatusOr<std::vector<LatestGame>> first = store_.games().LatestGames("", 1);
  if (!first.ok()) return first.status();
  return !first->empty();
}

absl::Status GameLibrary::GetSource(const v1::GetGameSourceRequest& request,
                                    v1::GetGameSourceResponse& response) {
  const absl::StatusOr<int> version =
      request.version() == 0 ? LatestVersion(request.game()) : VersionOf(request.version());
  if (!version.ok()) return version.status();
  response.set_version(*version);
  if (const auto own = catalogue_.Find(request.game(), *version); own.ok()) {
    response.set_source((*own)->source);
    if (!response.source().empty()) return absl::OkStatus();
    return absl::FailedPreconditionError(request.game() + " is written in C++, not as JSON");
  }
  absl::StatusOr<GameRecord> record = FindRecord(request.game(), *version);
  if (record.ok()) response.set_source(std::move(record->source));
  return record.status();
}

absl::Status GameLibrary::List(const v1::ListGamesRequest& request,
                               v1::ListGamesResponse& response) {
  const absl::StatusOr<int> size = PageSize(request.page_size());
  if (!size.ok()) return size.status();
  const std::string& after = request.page_token();
  if (!after.empty() && absl::IsNotFound(CheckKnown(after))) {
    return BadPageToken();
  }
  // With the token's own game, and one that tells whether a page follows.
  const auto uploaded = store_.games().LatestGames(after, *size + 2);
  if (!uploaded.ok()) return uploaded.status();
  std::map<std::string, v1::Game> games;
  for (const LatestGame& game : *uploaded) {
    games[game.name] = Listed(game.name, game.version, game.summary, /*uploaded=*/true);
  }
  for (const GameDefinition* game : catalogue_.Latest()) {
    games[game->name] = Listed(game->name, game->version, game->summary, /*uploaded=*/false);
  }
  for (auto each = games.upper_bound(after); each != games.end(); ++each) {
    if (response.games_size() == *size) {
      response.set_next_page_token(response.games().rbegin()->name());
      break;
    }
    *response.add_games() = std::move(each->second);
  }
  return absl::OkStatus();
}

}  // namespace odeon::hosting
