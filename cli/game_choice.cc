#include "odeon/cli/game_choice.h"

#include <absl/strings/numbers.h>
#include <odeon/client.h>

#include <algorithm>

#include "odeon/cli/data_folder.h"
#include "odeon/cli/game_file.h"
#include "odeon/cli/remote.h"
#include "odeon/proto/schema_message.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon::cli {
namespace {

struct Named {
  std::string name;
  int version = Catalogue::kLatest;
};

Named Split(const std::string& word) {
  const size_t at = word.rfind('@');
  int version = 0;
  if (at == std::string::npos || !absl::SimpleAtoi(word.substr(at + 1), &version) || version < 1) {
    return {word};
  }
  return {word.substr(0, at), version};
}

absl::StatusOr<GameDefinition> FetchUpload(Context& context, const Named& named) {
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  v1::GetGameSourceRequest request;
  request.set_game(named.name);
  request.set_version(named.version);
  const absl::StatusOr<v1::GetGameSourceResponse> response = remote->Call(request);
  if (!response.ok()) return AsUsageIfUnknown(response.status());
  std::optional<GameDefinition> game = arcade::ReadGameFile(response->source()).game;
  if (!game) return absl::FailedPreconditionError(named.name + " needs a newer Odeon than this");
  game->version = static_cast<int>(response->version());
  return *std::move(game);
}

}  // namespace

Parameter GameChoice::Argument() {
  return {.name = "GAME",
          .help = R"(A name from "game list", NAME@VERSION, or a JSON file.)",
          .read = Text(word),
          .required = true};
}

Parameter GameChoice::SetFlag() {
  return {.name = "--set",
          .value = "KEY=VALUE",
          .help = "A setting from \"game show\". May repeat.",
          .read = KeyAndValue(settings)};
}

bool GameChoice::IsFile(const Context& context) const {
  return word.find_first_of("./") != std::string::npos && !context.catalogue().Find(word).ok();
}

absl::StatusOr<GameDefinition> GameChoice::Find(Context& context) const {
  if (IsFile(context)) {
    absl::StatusOr<GameFile> file = GameFile::ReadSound(context, word);
    if (!file.ok()) return file.status();
    return *std::move(file->contents.game);
  }
  const Named named = Split(word);
  const auto own = context.catalogue().Find(named.name, named.version);
  if (own.ok()) return **own;
  if (!sdk::IsUtf8(word) || !MayHaveUploads(context)) return AsUsageIfUnknown(own.status());
  return FetchUpload(context, named);
}

absl::StatusOr<std::shared_ptr<const Game>> GameChoice::Build(Context& context) const {
  const absl::StatusOr<GameDefinition> game = Find(context);
  if (!game.ok()) return game.status();
  absl::StatusOr<std::optional<GivenWorld>> given = world.Load(context);
  if (!given.ok()) return given.status();
  return BuildGame(*game, settings, *std::move(given));
}

absl::Status GameChoice::OnServer(Context& context, MatchOptions& matches) {
  Named named = Split(word);
  if (IsFile(context)) {
    const absl::StatusOr<GameFile> file = GameFile::ReadSound(context, word);
    if (!file.ok()) return file.status();
    const absl::StatusOr<int> version = file->Upload(context, {.keep_latest = true});
    if (!version.ok()) return version.status();
    named = {file->contents.game->name, *version};
  }
  const auto is_text = [](const auto& each) {
    return sdk::IsUtf8(each.first) && sdk::IsUtf8(each.second);
  };
  if (!sdk::IsUtf8(named.name) || !std::ranges::all_of(settings, is_text)) {
    return absl::InvalidArgumentError("a game's name and its settings must be UTF-8");
  }
  const absl::StatusOr<std::string> stored = world.OnServer(context);
  if (!stored.ok()) return stored.status();
  matches.game = named.name;
  matches.version = named.version;
  matches.settings = settings;
  matches.world = *stored;
  return absl::OkStatus();
}

absl::StatusOr<Schema> FetchSchema(Context& context, const MatchOptions& matches) {
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  v1::GetGameRequest request;
  request.set_game(matches.game);
  request.set_version(matches.version);
  request.set_world(matches.world);
  request.mutable_settings()->insert(matches.settings.begin(), matches.settings.end());
  const absl::StatusOr<v1::GetGameResponse> response = remote->Call(request);
  if (!response.ok()) return AsUsageIfUnknown(response.status());
  return Read(response->game());
}

bool MayHaveUploads(const Context& context) {
  return !context.flags().server.empty() || DataFolder::IsUsed(context.flags().data);
}

std::string SeatName(const Schema& schema, int seat) {
  const KindSchema& actors = schema.kinds[Schema::kActorKind];
  const std::string name = schema.EntityName(Schema::kActorKind, seat + 1);
  return actors.names.empty() ? actors.name + " " + name : name;
}

}  // namespace odeon::cli
