#include "odeon/services/replays/exporting.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "odeon/services/replays/filter.h"
#include "odeon/services/replays/replay_file.h"
#include "odeon/services/runner/game_library.h"
#include "odeon/services/runner/limits.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/paging.h"
#include "odeon/services/worlds/library.h"
#include "odeon/services/worlds/world_text.h"

namespace odeon::hosting {
namespace {

// A page ends with the part that passes this.
constexpr size_t kExportPageBytes = 256 * kKiB;
constexpr int kMatchesInPage = 500;
// Enough of a digest to tell a store's worlds apart.
constexpr size_t kMarkDigits = 20;
// A source is given again once this many others have come since.
constexpr size_t kRememberedGames = 64;

// Where the last page stopped: in this match's world or its log, or after it.
struct Position {
  MatchId id;
  std::optional<uint64_t> offset;
  std::optional<PartPosition> in_world;
  std::set<std::string> worlds;  // The marks of those that have been begun.
  std::vector<uint64_t> games;   // The marks of those whose sources were given last.

  std::string text() const {
    std::string token = id.text() + (offset ? std::to_string(*offset) : "");
    if (!worlds.empty()) {
      token += ":" + (in_world ? in_world->text() : "") + ":" + absl::StrJoin(worlds, ",");
    }
    return games.empty() ? token : token + ";" + absl::StrJoin(games, ";");
  }

  static std::optional<Position> Parse(const std::string& token) {
    const std::vector<std::string> fields =
        absl::StrSplit(token, absl::MaxSplits(';', kRememberedGames));
    std::optional<Position> position = ParseWorlds(fields[0]);
    for (size_t field = 1; position && field < fields.size(); ++field) {
      if (!absl::SimpleAtoi(fields[field], &position->games.emplace_back())) return std::nullopt;
    }
    return position;
  }

  static std::optional<Position> ParseWorlds(const std::string& token) {
    const std::vector<std::string> fields = absl::StrSplit(token, absl::MaxSplits(':', 2));
    std::optional<Position> position = ParseMatch(fields[0]);
    if (!position || fields.size() == 1) return position;
    position->in_world = PartPosition::Parse(fields[1]);
    if (fields.size() == 2 || (!fields[1].empty() && !(position->in_world && position->offset))) {
      return std::nullopt;
    }
    for (const absl::string_view mark : absl::StrSplit(fields[2], ',')) {
      if (mark.size() != kMarkDigits) return std::nullopt;
      position->worlds.emplace(mark);
    }
    return position;
  }

  static std::optional<Position> ParseMatch(const std::string& token) {
    constexpr size_t kIdDigits = 2 * sizeof(MatchId);
    if (token.empty()) return Position{};
    const std::optional<MatchId> id = MatchId::FromText(token.substr(0, kIdDigits));
    if (!id) return std::nullopt;
    if (token.size() == kIdDigits) return Position{*id};
    uint64_t offset = 0;
    if (!absl::SimpleAtoi(token.substr(kIdDigits), &offset)) return std::nullopt;
    return Position{*id, offset};
  }
};

class PageWriter {
 public:
  PageWriter(Store& store, GameLibrary& games, WorldLibrary& worlds, const LiveDeals& deals,
             const Caller& caller, Position at)
      : store_(store),
        games_(games),
        worlds_(worlds),
        deals_(deals),
        caller_(caller),
        at_(std::move(at)) {}

  // Begins the match, or goes on with it.
  absl::Status Add(const MatchRecord& record) {
    v1::Match match;
    if (absl::Status status = Open(record, deals_, caller_, match); !status.ok()) return status;
    if (!at_.offset) {
      bytes_ += record.summary.size();
      ++matches_;
      const v1::Match& added = *page_.add_parts()->mutable_match() = std::move(match);
      at_.id = record.id;
      at_.offset = 0;
      const size_t before = bytes_;
      absl::Status status = AddGame(added);
      // A large source and a large part of a world or a log would not fit in one message.
      if (!status.ok() || (bytes_ > before && full())) return status;
    }
    if (!record.world.empty()) {
      absl::Status status = Attempt([&] { return AddWorld(record.world); });
      if (!status.ok() || at_.in_world) return status;
    }
    absl::Status read = store_.ReadLog(record.id, *at_.offset, [&](std::string_view part) {
      page_.add_parts()->set_log(part.data(), part.size());
      bytes_ += part.size();
      *at_.offset += part.size();
      return !full();
    });
    if (absl::IsNotFound(read))
      return absl::AbortedError("match " + record.id.text() + " was deleted during the export");
    if (!full()) at_.offset.reset();
    return read;
  }

  bool full() const { return bytes_ > kExportPageBytes; }

  // Of a file that begins with this page, and has other matches or none in later ones.
  absl::StatusOr<FileVersion> Version(bool others_follow) {
    const absl::StatusOr<bool> games = others_follow ? games_.HasUploads() : !at_.games.empty();
    if (!games.ok()) return games.status();
    if (*games) return FileVersion::kGames;
    const bool worlds = !at_.worlds.empty() || (others_follow && !worlds_.empty());
    return worlds ? FileVersion::kWorlds : FileVersion::kMatches;
  }

  void Finish(bool more, v1::ExportReplaysResponse& response) {
    if (more || full()) {
      response.set_next_page_token(at_.text());
    } else {
      page_.add_parts()->set_end(true);
    }
    if (!page_.parts().empty()) *response.mutable_data() += Pack(page_);
    response.set_matches(matches_);
  }

 private:
  // Gives the source of an uploaded game, unless the file has had it lately.
  absl::Status AddGame(const v1::Match& match) {
    const uint64_t mark =
        XXH3_64bits_withSeed(match.game().data(), match.game().size(), match.version());
    if (std::ranges::count(at_.games, mark) > 0) return absl::OkStatus();
    absl::StatusOr<std::string> source =
        games_.UploadedSource(match.game(), VersionOf(match.version()));
    if (!source.ok() || source->empty()) return source.status();
    if (at_.games.size() == kRememberedGames) at_.games.erase(at_.games.begin());
    at_.games.push_back(mark);
    bytes_ += source->size();
    page_.add_parts()->set_game_source(*std::move(source));
    return absl::OkStatus();
  }

  // Begins the world if it is new to the file, or goes on with it.
  absl::Status AddWorld(const std::string& digest) {
    const bool is_new = at_.worlds.insert(digest.substr(0, kMarkDigits)).second;
    if (!is_new && !at_.in_world) return absl::OkStatus();
    const absl::StatusOr<KeptWorld> world = worlds_.Find(digest);
    if (!world.ok()) return absl::DataLossError("the store has lost the world " + digest);
    if (is_new) {
      v1::StoredWorld& about = *page_.add_parts()->mutable_world();
      about.set_name(world->about.name());
      *about.mutable_outline() = world->about.outline();
    }
    at_.in_world =
        worlds_.PartsOf(*world, at_.in_world.value_or(PartPosition()), [&](v1::WorldPart part) {
          bytes_ += (*page_.add_parts()->mutable_world_part() = std::move(part)).ByteSizeLong();
          return !full();
        });
    return absl::OkStatus();
  }

  Store& store_;
  GameLibrary& games_;
  WorldLibrary& worlds_;
  const LiveDeals& deals_;
  const Caller& caller_;
  Position at_;
  log::v1::Page page_;
  size_t bytes_ = 0;
  uint32_t matches_ = 0;
};

absl::StatusOr<std::vector<MatchRecord>> NextMatches(Store& store,
                                                     const v1::ExportReplaysRequest& request,
                                                     const Position& at) {
  std::vector<MatchRecord> records;
  if (request.match_id().empty()) {
    const absl::StatusOr<MatchFilter> filter =
        FilterOf(request.filter(), at.id, /*newest_first=*/false);
    if (!filter.ok()) return filter.status();
    absl::StatusOr<std::vector<MatchRecord>> listed = store.List(*filter, kMatchesInPage);
    if (!listed.ok() || !at.offset) return listed;
    records = *std::move(listed);
  }
  const absl::StatusOr<MatchId> id =
      request.match_id().empty() ? at.id : ParseMatchId(request.match_id());
  if (!id.ok()) return id.status();
  if (!request.page_token().empty() && (*id != at.id || !at.offset)) {
    return BadPageToken();
  }
  absl::StatusOr<MatchRecord> first = FindEnded(store, *id);
  if (!first.ok()) return first.status();
  records.insert(records.begin(), *std::move(first));
  return records;
}

}  // namespace

absl::Status ExportPage(Store& store, GameLibrary& games, WorldLibrary& worlds,
                        const LiveDeals& deals, const Caller& caller,
                        const v1::ExportReplaysRequest& request,
                        v1::ExportReplaysResponse& response) {
  const std::optional<Position> at = Position::Parse(request.page_token());
  if (!at) return BadPageToken();
  const absl::StatusOr<std::vector<MatchRecord>> records = NextMatches(store, request, *at);
  if (!records.ok()) return records.status();
  PageWriter writer(store, games, worlds, deals, caller, *at);
  for (const MatchRecord& record : *records) {
    if (absl::Status status = writer.Add(record); !status.ok()) return status;
    if (writer.full()) break;
  }
  const bool more = records->size() >= kMatchesInPage;
  if (request.page_token().empty()) {
    const bool others_follow = request.match_id().empty() && (more || writer.full());
    const absl::StatusOr<FileVersion> version = writer.Version(others_follow);
    if (!version.ok()) return version.status();
    response.set_data(FileHeader(*version));
  }
  writer.Finish(more, response);
  return absl::OkStatus();
}

}  // namespace odeon::hosting
