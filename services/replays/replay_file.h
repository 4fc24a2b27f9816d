#pragma once

// The frames of a replay file, which docs/replays.md describes.

#include <absl/status/statusor.h>

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

#include "odeon/log/v1/replay_file.pb.h"

namespace odeon::hosting {

inline constexpr size_t kFileHeaderBytes = 24;

// Each is named for what it adds.
enum class FileVersion : uint32_t { kMatches = 1, kWorlds, kGames };

// A file is the header, and then its pages, each packed. It has the first version that can hold
// it, so that older programs read it too.
std::string FileHeader(FileVersion version = FileVersion::kMatches);
std::string Pack(const log::v1::Page& page);

// Takes a file's first bytes. An error says what else it is.
absl::Status CheckFileHeader(std::string_view bytes);
absl::Status FileTooLarge(int64_t limit_bytes);

// Reads a file that it does not trust, a page at a time. An error names the cause, and ends the
// reading. It borrows the stream.
class PartReader {
 public:
  // `limit_bytes` holds for the file as it is, and unpacked.
  PartReader(std::istream& file, int64_t limit_bytes) : file_(file), limit_bytes_(limit_bytes) {}

  // The next part, which is there until Pop(). The last is the end, and nothing comes after that.
  absl::StatusOr<const log::v1::Part*> Peek();
  void Pop() { ++next_part_; }

 private:
  // Fewer only at the end of the file.
  absl::StatusOr<std::string> Take(size_t bytes);
  absl::StatusOr<std::string> TakeFrame();
  absl::StatusOr<std::string> Unpack(const std::string& frame);
  absl::Status ReadPage();

  std::istream& file_;
  int64_t limit_bytes_;
  int64_t packed_bytes_ = 0;
  int64_t unpacked_bytes_ = 0;
  log::v1::Page page_;
  int next_part_ = 0;
};

absl::Status Altered(const std::string& how);

}  // namespace odeon::hosting
