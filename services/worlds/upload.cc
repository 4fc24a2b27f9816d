#include "odeon/services/worlds/upload.h"

#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/services/worlds/packed_world.h"
#include "odeon/worlds/files/read.h"

namespace odeon::hosting {
namespace {

constexpr size_t kBlockBytes = 65'536;
constexpr size_t kMostFiles = 4096;
constexpr size_t kMostPathBytes = 4096;

std::string Normal(const std::string& path) {
  return std::filesystem::path(path).lexically_normal();
}

}  // namespace

Levels ReadAnyWorldFile(const std::string& path, const FileBytes& files, int64_t limit_bytes,
                        const Cancelled& cancelled) {
  std::string bytes = files(path);
  if (!PackedWorld::IsFile(bytes)) {
    bool taken = false;
    const auto source = [&](const std::string& asked) {
      const bool first = Normal(asked) == Normal(path) && !std::exchange(taken, true);
      return first ? std::exchange(bytes, {}) : files(asked);
    };
    return ReadWorldFile(path, source, cancelled);
  }
  try {
    return PackedWorld::OfFile(bytes, limit_bytes).Unpack(cancelled);
  } catch (const WorldError& error) {
    throw WorldError(path + ": " + error.what());
  }
}

absl::Status Upload::Take(const v1::AddWorldRequest& frame) {
  bytes_ += std::ssize(frame.data()) + std::ssize(frame.path());
  if (bytes_ > limit_bytes_)
    return absl::ResourceExhaustedError(WorldTooLarge(limit_bytes_).what());
  if (!frame.path().empty()) {
    if (files_.size() == kMostFiles || frame.path().size() > kMostPathBytes) {
      return absl::ResourceExhaustedError(
          fmt::format("this would pass the limit of {} files, or of {} bytes a path", kMostFiles,
                      kMostPathBytes));
    }
    const auto [file, is_new] = files_.try_emplace(Normal(frame.path()));
    if (!is_new) return absl::InvalidArgumentError(Quoted(frame.path()) + " is sent twice");
    if (current_ == nullptr) {
      main_path_ = file->first;
      stem_ = frame.stem().empty() ? std::filesystem::path(main_path_).stem().string()
                                   : frame.stem().substr(0, kMostPathBytes);
    }
    current_ = &file->second;
  }
  if (current_ == nullptr) return absl::InvalidArgumentError("the first frame needs a path");
  if (current_->empty() || current_->back().size() >= kBlockBytes) current_->emplace_back();
  current_->back() += frame.data();
  return absl::OkStatus();
}

Levels Upload::Read(const Cancelled& cancelled) const {
  if (files_.empty()) throw WorldError("no file was sent");
  const auto sent = [&](const std::string& path) {
    const auto file = files_.find(Normal(path));
    if (file == files_.end()) throw WorldError(path + " was not sent with the world's file");
    return absl::StrJoin(file->second, "");
  };
  return ReadAnyWorldFile(main_path_, sent, limit_bytes_, cancelled);
}

}  // namespace odeon::hosting
