#include "odeon/services/server/transfers.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <utility>

#include "odeon/services/replays/importing.h"
#include "odeon/services/replays/replay_file.h"
#include "odeon/services/runner/awaiting.h"
#include "odeon/services/server/world_works.h"

namespace odeon::hosting {
namespace {

absl::Status SpoolError() {
  return absl::ResourceExhaustedError("the server cannot hold the file: " +
                                      std::generic_category().message(errno));
}

// A file that has no name, and so leaves nothing behind.
absl::Status OpenSpool(const std::filesystem::path& folder, std::fstream& spool) {
  std::string path = folder / "upload-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) return SpoolError();
  spool.open(path, std::ios::in | std::ios::out | std::ios::binary);
  unlink(path.c_str());
  close(descriptor);
  return absl::OkStatus();
}

absl::Status Receive(const Backend& backend, ImportStream& stream, std::fstream& spool) {
  const int64_t limit = backend.limits.import_bytes;
  int64_t bytes = 0;
  for (v1::ImportReplaysRequest frame; stream.Read(&frame);) {
    const std::string& data = frame.data();
    if (bytes == 0 && data.size() >= kFileHeaderBytes) {
      if (absl::Status header = CheckFileHeader(data); !header.ok()) return header;
    }
    bytes += std::ssize(data);
    if (bytes > limit || std::cmp_greater(frame.file_bytes(), limit)) return FileTooLarge(limit);
    if (absl::Status room = backend.store.CheckRoom(backend.limits.reserve_bytes); !room.ok())
      return room;
    if (!spool.write(data.data(), std::ssize(data))) return SpoolError();
  }
  return spool.flush() && spool.seekg(0) ? absl::OkStatus() : SpoolError();
}

}  // namespace

absl::Status ServeImport(const Backend& backend, const grpc::ServerContext& context,
                         ImportStream& stream) {
  std::fstream spool;
  absl::Status status = OpenSpool(backend.spool_folder, spool);
  if (status.ok()) status = Receive(backend, stream, spool);
  if (!status.ok()) return status;
  const auto look_up = [&](const MatchId& id, v1::Match& match) {
    if (absl::Status health = backend.runner.health(); !health.ok()) return health;
    return hosting::Await([&](Reply reply) {
      backend.runner.Get({.role = Caller::Role::kAdmin}, id, match, std::move(reply));
    });
  };
  return Import{.store = backend.store,
                .games = backend.games,
                .uploads = backend.game_library,
                .worlds = backend.world_works.library,
                .limits = backend.limits,
                .look_up = look_up,
                .report = [&](const v1::ImportReplaysResponse& stored) { stream.Write(stored); },
                .cancelled = [&] { return context.IsCancelled(); }}
      .Run(spool);
}

absl::Status ServeBackup(const Backend& backend, const grpc::ServerContext& context,
                         grpc::ServerWriter<v1::BackupResponse>& stream) {
  v1::BackupResponse frame;
  return backend.store.Backup([&](std::string_view part) {
    if (part.empty()) return !context.IsCancelled();
    frame.set_data(part.data(), part.size());
    return stream.Write(frame);
  });
}

}  // namespace odeon::hosting
