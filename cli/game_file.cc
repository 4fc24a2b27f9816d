#include "odeon/cli/game_file.h"

#include <fmt/core.h>

#include "odeon/cli/input_file.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {
namespace {

absl::Status TellMistakes(const GameFile& file, Output& output) {
  for (const std::string& line : file.MistakeLines()) output.Note(line);
  return file.Verdict();
}

}  // namespace

absl::StatusOr<GameFile> GameFile::Read(const Context& context, const std::string& path) {
  const absl::StatusOr<std::string> text = ReadSmallFile(path);
  if (!text.ok()) return text.status();
  GameFile file{path, arcade::ReadGameFile(*text)};
  if (std::optional<GameDefinition>& game = file.contents.game) {
    const auto own = context.catalogue().Find(game->name);
    if (own.ok() && (*own)->source == game->source) game = **own;
  }
  return file;
}

absl::StatusOr<GameFile> GameFile::ReadSound(const Context& context, const std::string& path) {
  absl::StatusOr<GameFile> file = Read(context, path);
  if (!file.ok() || file->contents.game) return file;
  return TellMistakes(*file, context.output());
}

std::vector<std::string> GameFile::MistakeLines() const {
  std::vector<std::string> lines;
  lines.reserve(contents.mistakes.size());
  for (const auto& [where, problem] : contents.mistakes) {
    lines.push_back(
        PrintableLine(fmt::format("{}: {}{}{}", path, where, where.empty() ? "" : ": ", problem)));
  }
  return lines;
}

absl::Status GameFile::Verdict() const {
  const size_t count = contents.mistakes.size();
  if (count == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(
      fmt::format("{} has {}{}", path, count > arcade::kMostMistakes ? "over " : "",
                  Counted(std::min(count, arcade::kMostMistakes), "mistake", "mistakes")));
}

absl::StatusOr<int> GameFile::Upload(Context& context, Addition how) const {
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  v1::AddGameRequest request;
  request.set_source(contents.game->source);
  request.set_validate_only(how.validate_only);
  request.set_keep_latest(how.keep_latest);
  const absl::StatusOr<v1::AddGameResponse> response = remote->Call(request);
  if (!response.ok()) return response.status();
  if (response->mistakes().empty()) return static_cast<int>(response->game().version());
  GameFile refused{path};
  for (const v1::Mistake& each : response->mistakes()) {
    refused.contents.mistakes.push_back({each.path(), each.problem()});
  }
  return TellMistakes(refused, context.output());
}

}  // namespace odeon::cli
