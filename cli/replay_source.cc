#include "odeon/cli/replay_source.h"

#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>

#include "odeon/cli/input_file.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/remote.h"
#include "odeon/services/replays/file_match.h"
#include "odeon/services/replays/playback.h"

namespace odeon::cli {
namespace {

using hosting::FileMatch;

absl::Status Read(const std::string& path, const hosting::FileReading& reading,
                  const std::function<absl::Status(FileMatch&)>& visit) {
  absl::StatusOr<std::ifstream> file = OpenFile(path);
  if (!file.ok()) return file.status();
  const absl::Status status = hosting::ReadReplayFile(*file, reading, visit);
  return status.ok() ? status
                     : absl::Status(status.code(), path + ": " + std::string(status.message()));
}

absl::StatusOr<ReplaySource> OpenInFile(const Context& context, const std::string& path,
                                        std::optional<MatchId> wanted) {
  const auto games = std::make_shared<hosting::GameCache>(context.catalogue());
  std::shared_ptr<FileMatch> found;
  const auto is_wanted = [&](const MatchId& id) { return wanted ? id == *wanted : !found; };
  absl::Status status = Read(path, {*games, {}, is_wanted}, [&](FileMatch& match) {
    if (!wanted && found)
      return absl::InvalidArgumentError("it holds several matches; name one with --match");
    if (!is_wanted(match.id)) return absl::OkStatus();
    found = std::make_shared<FileMatch>(std::move(match));
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  if (!found) return absl::NotFoundError(path + " holds no " + (wanted ? "such match" : "match"));
  if (!found->verdict.ok())
    return absl::DataLossError(path + ": " + std::string(found->verdict.message()));
  return ReplaySource(
      [games, found](const v1::GetReplayRequest& request) -> absl::StatusOr<v1::GetReplayResponse> {
        v1::GetReplayResponse response;
        *response.mutable_match() = found->match;
        if (absl::Status shown = Show(*found->games, found->source(), request, response);
            !shown.ok())
          return shown;
        return response;
      });
}

}  // namespace

bool IsMatchId(const std::string& word) { return MatchId::FromText(word).has_value(); }

Reader IdOrFile(std::function<void(const std::string&)> store) {
  return [store = std::move(store)](const std::string& word) {
    if (std::error_code ignored; !IsMatchId(word) && !std::filesystem::exists(word, ignored)) {
      return MustBe("a match's 32 hexadecimal digits, or a file that exists", word);
    }
    store(word);
    return absl::OkStatus();
  };
}

absl::StatusOr<ReplaySource> OpenReplay(Context& context, const std::string& id_or_file,
                                        const std::string& id_in_file) {
  if (!IsMatchId(id_or_file)) return OpenInFile(context, id_or_file, MatchId::FromText(id_in_file));
  absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  return ReplaySource([remote = *std::move(remote), id_or_file](v1::GetReplayRequest request) {
    request.set_match_id(id_or_file);
    return remote.Call(request);
  });
}

absl::Status ForEachStep(
    const ReplaySource& source, v1::GetReplayRequest request,
    const std::function<absl::Status(const v1::GetReplayResponse&, const v1::ReplayStep&)>& visit) {
  request.set_step(request.step());
  request.set_count(Remote::kPageSize);
  while (true) {
    const absl::StatusOr<v1::GetReplayResponse> page = source(request);
    if (!page.ok()) return page.status();
    for (const v1::ReplayStep& step : page->steps()) {
      if (absl::Status visited = visit(*page, step); !visited.ok()) return visited;
      request.set_step(step.step() + 1);
    }
    if (page->steps().empty() || request.step() > page->match().result().steps())
      return absl::OkStatus();
  }
}

absl::Status VerifyFile(const Context& context, const std::string& path,
                        const std::function<void(const FileMatch&)>& visit) {
  hosting::GameCache games(context.catalogue());
  return Read(path, {games, {}}, [&](const FileMatch& match) {
    visit(match);
    return StopToken().stop_requested() ? Interrupted() : absl::OkStatus();
  });
}

}  // namespace odeon::cli
