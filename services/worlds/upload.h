#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "odeon/v1/worlds.pb.h"
#include "odeon/worlds/outline.h"

namespace odeon::hosting {

// Gives a file's bytes by its path, or throws WorldError.
using FileBytes = std::function<std::string(const std::string& path)>;

// Reads a world's own file, or one of any format that Odeon knows. Throws WorldError.
Levels ReadAnyWorldFile(const std::string& path, const FileBytes& files, int64_t limit_bytes,
                        const Cancelled& cancelled = {});

// The files that a client sends, in memory. Their paths are only names.
class Upload {
 public:
  explicit Upload(int64_t limit_bytes) : limit_bytes_(limit_bytes) {}

  absl::Status Take(const v1::AddWorldRequest& frame);
  int64_t bytes() const { return bytes_; }
  const std::string& stem() const { return stem_; }

  // Throws WorldError, which names a companion that was not sent.
  Levels Read(const Cancelled& cancelled) const;

 private:
  int64_t limit_bytes_;
  int64_t bytes_ = 0;
  std::string stem_;
  std::string main_path_;
  // In blocks, so that taking a frame never copies a large file.
  std::map<std::string, std::vector<std::string>> files_;
  std::vector<std::string>* current_ = nullptr;
};

}  // namespace odeon::hosting
