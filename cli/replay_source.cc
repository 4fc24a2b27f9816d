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

constexpr std::string_view kLastMatch = "last";

absl::Status ReadFileMatches(const std::string& path, const hosting::FileReading& reading,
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
  absl::Status status = ReadFileMatches(path, {*games, {}, is_wanted}, [&](FileMatch& match) {
    if (!wanted && found) {
      return absl::InvalidArgumentError("it holds several matches; name one with --match");
    }
    if (!is_wanted(match.id)) return absl::OkStatus();
    found = std::make_shared<FileMatch>(std::move(match));
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  if (!found) return absl::NotFoundError(path + " holds no " + (wanted ? "such match" : "match"));
  if (!found->verdict.ok()) {
    return absl::DataLossError(path + ": " + std::string(found->verdict.message()));
  }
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

bool NamesStoredMatch(const std::string& word) {
  return word == kLastMatch || MatchId::FromText(word);
}

absl::StatusOr<std::string> StoredMatchId(Context& context, const std::string& word) {
  if (word != kLastMatch) return word;
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  v1::ListReplaysRequest request;
  request.set_newest_first(true);
  request.set_page_size(1);
  const absl::StatusOr<v1::ListReplaysResponse> page = remote->Call(request);
  if (!page.ok()) return page.status();
  if (page->matches().empty()) return absl::NotFoundError("no match has ended yet");
  return page->matches(0).id();
}

Parameter StoredMatchArgument(std::string& word, bool required) {
  const auto read = [&word](const std::string& given) {
    if (!NamesStoredMatch(given)) return MustBe("a match's 32 hexadecimal digits, or last", given);
    word = given;
    return absl::OkStatus();
  };
  return {.name = "ID",
          .help = R"(From "match" or "replay list", or last.)",
          .read = read,
          .required = required};
}

Parameter IdOrFileArgument(std::function<void(const std::string&)> store) {
  const auto read = [store = std::move(store)](const std::string& word) {
    if (std::error_code ignored;
        !NamesStoredMatch(word) && !std::filesystem::exists(word, ignored)) {
      return MustBe("a match's 32 hexadecimal digits, last, or a file that exists", word);
    }
    store(word);
    return absl::OkStatus();
  };
  return {
      .name = "ID",
      .help = R"(From "match" or "replay list"; last; or a replay file, which needs no server.)",
      .read = read};
}

absl::StatusOr<ReplaySource> OpenReplay(Context& context, const std::string& id_or_file,
                                        const std::string& id_in_file) {
  if (!NamesStoredMatch(id_or_file)) {
    return OpenInFile(context, id_or_file, MatchId::FromText(id_in_file));
  }
  const absl::StatusOr<std::string> id = StoredMatchId(context, id_or_file);
  if (!id.ok()) return id.status();
  absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  return ReplaySource([remote = *std::move(remote), id = *id](v1::GetReplayRequest request) {
    request.set_match_id(id);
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
    if (page->steps().empty() || request.step() > page->match().result().steps()) {
      return absl::OkStatus();
    }
  }
}

absl::Status VerifyFile(const Context& context, const std::string& path,
                        const std::function<void(const FileMatch&)>& visit) {
  hosting::GameCache games(context.catalogue());
  return ReadFileMatches(path, {games, {}}, [&](const FileMatch& match) {
    visit(match);
    return StopToken().stop_requested() ? Interrupted() : absl::OkStatus();
  });
}

}  // namespace odeon::cli
