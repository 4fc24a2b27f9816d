#pragma once

#include <absl/status/statusor.h>

#include <functional>

#include "odeon/engine/catalogue.h"
#include "odeon/services/runner/caller.h"
#include "odeon/services/worlds/chunks.h"
#include "odeon/services/worlds/library.h"
#include "odeon/services/worlds/upload.h"
#include "odeon/v1/worlds.pb.h"

namespace odeon::hosting {

// Who waits for some work.
struct Asker {
  Caller caller;
  Cancelled cancelled;
  // Told of each stage, and of each hundredth of it. It may be empty.
  std::function<void(const v1::WorldProgress&)> report;
};

void WriteGenerators(const Catalogue& catalogue, v1::ListGeneratorsResponse& response);
// It does not look at the request's world and level.
absl::Status WritePicture(const World& level, const v1::RenderWorldRequest& request,
                          v1::RenderWorldResponse& response);

// Answers the requests of the Worlds service. Its calls are safe on any thread, and block. Whoever
// calls sees to it that the asker may ask.
class Worlds {
 public:
  Worlds(WorldLibrary& library, const Catalogue& catalogue)
      : library_(library), catalogue_(catalogue) {}

  absl::StatusOr<v1::StoredWorld> Add(const Asker& asker, const Upload& upload);
  absl::StatusOr<v1::StoredWorld> Generate(const Asker& asker,
                                           const v1::GenerateWorldRequest& request);
  absl::StatusOr<ChunkCursor> Stream(const Asker& asker, const v1::StreamWorldRequest& request);

  // These may throw WorldError too.
  absl::Status List(const Asker& asker, const v1::ListWorldsRequest& request,
                    v1::ListWorldsResponse& response);
  absl::Status Get(const Asker& asker, const v1::GetWorldRequest& request,
                   v1::GetWorldResponse& response);
  absl::Status Download(const Asker& asker, const v1::DownloadWorldRequest& request,
                        v1::DownloadWorldResponse& response);
  absl::Status FindPath(const Asker& asker, const v1::FindPathRequest& request,
                        v1::FindPathResponse& response);
  absl::Status Render(const Asker& asker, const v1::RenderWorldRequest& request,
                      v1::RenderWorldResponse& response);
  absl::Status Delete(const Asker& asker, const v1::DeleteWorldRequest& request,
                      v1::DeleteWorldResponse& response);

 private:
  struct Loaded {
    std::shared_ptr<const World> level;
    v1::Level measures;
  };

  absl::StatusOr<v1::StoredWorld> Keep(const Asker& asker, const std::string& stem,
                                       const std::function<Levels()>& make);
  absl::StatusOr<Loaded> Load(const Asker& asker, const std::string& word, uint32_t number);

  WorldLibrary& library_;
  const Catalogue& catalogue_;
};

}  // namespace odeon::hosting
