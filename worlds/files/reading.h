#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "odeon/worlds/files/read.h"

namespace odeon::world_files {

inline constexpr int64_t kMaxUnpackedBytes = int64_t{512} << 20;
inline constexpr int64_t kMaxMemoryBytes = int64_t{2} << 30;
inline constexpr int kMaxFiles = 4096;
inline constexpr int kMaxDepth = 64;

inline constexpr std::string_view kTooManyCells =
    "the world is over the limit of 67,108,864 cells over all layers";
inline constexpr std::string_view kTooDeep = "the nesting is over the limit of 64 levels";

// Throws WorldError. Line 0 stands for the whole file.
[[noreturn]] void Fail(std::string_view path, int line, std::string_view cause);

// A file as UTF-8, with LF for its line ends and no byte-order mark.
struct TextFile {
  std::string path;
  std::string text;

  [[noreturn]] void Fail(int line, std::string_view cause) const {
    world_files::Fail(path, line, cause);
  }
};

// One call of ReadWorldFile: where its files come from, and what is left of its limits.
// Every method throws WorldError at a limit, or once the call is cancelled.
class Reading {
 public:
  Reading(const std::string& path, const FileSource& files, const Cancelled& cancelled)
      : path_(path), files_(files), cancelled_(cancelled) {}

  TextFile Open(const std::string& path);

  // Counts memory that is about to be taken. None is given back, so this bounds time as well.
  void Charge(int64_t bytes);
  // For one more item of a vector, which holds its items twice while it grows.
  template <class Item>
  void ChargeItem() {
    Charge(2 * sizeof(Item));
  }

  void ChargeCopy(const Properties& properties);

  // A copy for a world to hold, charged for, and valid UTF-8.
  std::string Keep(std::string_view text);
  void AddProperty(Properties& properties, std::string_view name, std::string_view value);

  // For each step of a loop that charges nothing.
  void Step() {
    if (++steps_ % 4096 == 0) CheckCancelled();
  }
  void CheckCancelled() const;

 private:
  const std::string& path_;
  const FileSource& files_;
  const Cancelled& cancelled_;
  int opened_ = 0;
  int64_t unpacked_bytes_ = 0;
  int64_t memory_bytes_ = 0;
  uint32_t steps_ = 0;
};

// Sorts by name, and of several with one name keeps the last.
void Settle(Properties& properties);

}  // namespace odeon::world_files
