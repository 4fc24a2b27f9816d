#include "replays/reader_fuzzer.h"

#include <cstdlib>
#include <sstream>

#include "games/test_games.h"
#include "odeon/services/replays/file_match.h"
#include "odeon/services/replays/playback.h"
#include "odeon/services/replays/replay_file.h"

namespace odeon::hosting {
namespace {

// What has been verified must also be possible to show.
absl::Status ShowToAll(const FileMatch& read) {
  if (!read.verdict.ok()) return absl::OkStatus();
  for (int viewer = 0; viewer < 3; ++viewer) {
    v1::GetReplayRequest request;
    request.set_step(read.match.result().steps() / 2);
    request.set_count(10);
    if (viewer == 1) request.set_seat(0);
    if (viewer == 2) request.set_public_(true);
    v1::GetReplayResponse response;
    *response.mutable_match() = read.match;
    if (!Show(*read.games, read.source(), request, response).ok()) std::abort();
  }
  return absl::OkStatus();
}

void Fuzz(const std::string& bytes) {
  static GameCache games(TestGames());
  const google::protobuf::LogSilencer silence;
  const auto read = [](const std::string& file) {
    std::istringstream stream(file);
    ReadReplayFile(stream, {games, {}, [](const MatchId&) { return true; }}, [](FileMatch& match) {
      return ShowToAll(match);
    }).IgnoreError();
  };
  read(bytes);
  // The checksum would keep nearly every change from the log's reader.
  if (log::v1::Page page; page.ParseFromString(bytes)) read(FileHeader() + Pack(page));
  Replayer(games).Read(bytes).IgnoreError();
}

}  // namespace
}  // namespace odeon::hosting

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  odeon::hosting::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
