#include "odeon/cli/game_choice.h"

#include <algorithm>

#include "odeon/cli/remote.h"
#include "odeon/proto/schema_message.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon::cli {

Parameter GameChoice::Argument() {
  return {
      .name = "GAME", .help = "A name from \"game list\".", .read = Text(name), .required = true};
}

Parameter GameChoice::SetFlag() {
  return {.name = "--set",
          .value = "KEY=VALUE",
          .help = "A setting from \"game show\". May repeat.",
          .read = KeyAndValue(settings)};
}

absl::StatusOr<std::shared_ptr<const Game>> GameChoice::Build(Context& context) const {
  absl::StatusOr<std::optional<GivenWorld>> given = world.Load(context);
  if (!given.ok()) return given.status();
  auto game = context.catalogue().Build(name, Catalogue::kLatest, settings, *std::move(given));
  if (!game.ok()) return AsUsageIfUnknown(game.status());
  return game;
}

absl::StatusOr<Schema> GameChoice::FetchSchema(Context& context) {
  const auto is_text = [](const auto& each) {
    return sdk::IsUtf8(each.first) && sdk::IsUtf8(each.second);
  };
  if (!sdk::IsUtf8(name) || !std::ranges::all_of(settings, is_text)) {
    return absl::InvalidArgumentError("a game's name and its settings must be UTF-8");
  }
  const absl::StatusOr<std::string> stored = world.OnServer(context);
  if (!stored.ok()) return stored.status();
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  v1::GetGameRequest request;
  request.set_game(name);
  request.set_world(*stored);
  request.mutable_settings()->insert(settings.begin(), settings.end());
  const absl::StatusOr<v1::GetGameResponse> response = remote->Call(request);
  if (!response.ok()) return AsUsageIfUnknown(response.status());
  return Read(response->game());
}

absl::Status AsUsageIfUnknown(const absl::Status& status) {
  return absl::IsNotFound(status) ? absl::InvalidArgumentError(status.message()) : status;
}

std::string SeatName(const Schema& schema, int seat) {
  const KindSchema& actors = schema.kinds[Schema::kActorKind];
  const std::string name = schema.EntityName(Schema::kActorKind, seat + 1);
  return actors.names.empty() ? actors.name + " " + name : name;
}

}  // namespace odeon::cli
