#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <utility>

#include "odeon/services/replays/file_match.h"
#include "odeon/services/replays/replay_file.h"

namespace odeon::hosting {

// The worlds that a replay file has brought so far. They stay packed but for the levels in use. It
// borrows the reading.
class FileWorlds {
 public:
  FileWorlds(const FileReading& reading, std::shared_ptr<UploadedGames> uploads)
      : reading_(reading), uploads_(std::move(uploads)) {}

  // Takes and checks the world that the next part begins, if it begins one.
  absl::Status ReadAny(PartReader& parts);
  // The reading's catalogue and the uploads, in these worlds alone. It needs nothing else to last.
  std::shared_ptr<GameCache> games();

 private:
  struct Shelf;

  Shelf& shelf();
  absl::Status Read(PartReader& parts, const v1::StoredWorld& about);

  const FileReading& reading_;
  std::shared_ptr<UploadedGames> uploads_;
  std::shared_ptr<Shelf> shelf_;
  int64_t packed_bytes_ = 0;
};

}  // namespace odeon::hosting
