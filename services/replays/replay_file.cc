#include "odeon/services/replays/replay_file.h"

#include <fmt/core.h>
#include <zstd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <boost/endian/conversion.hpp>
#include <new>

#include "odeon/services/runner/limits.h"

namespace odeon::hosting {
namespace {

// A frame of 16 bytes that Zstandard's own tools skip. The version follows.
constexpr std::string_view kMagic{"\x50\x2a\x4d\x18\x10\0\0\0odeon replay", 20};
constexpr auto kVersion = static_cast<uint32_t>(FileVersion::kGames);
constexpr size_t kSealSizeAt = 8;
constexpr size_t kSealBytes = 20;
constexpr size_t kMostPageBytes = 6 * kMiB;

// Another such frame, before each page. Zstandard's own checksum would miss a change that unpacks
// alike.
std::string SealOf(std::string_view frame) {
  std::string seal("\x51\x2a\x4d\x18\x0c\0\0\0", kSealSizeAt);
  seal.resize(kSealBytes);
  auto* const size = reinterpret_cast<uint8_t*>(&seal[kSealSizeAt]);
  boost::endian::store_little_u32(size, frame.size());
  boost::endian::store_little_u64(size + sizeof(uint32_t), XXH3_64bits(frame.data(), frame.size()));
  return seal;
}

absl::Status CutOff() { return absl::DataLossError("the file is cut off"); }

}  // namespace

absl::Status Altered(const std::string& how) {
  return absl::DataLossError("the file has been altered or damaged: " + how);
}

absl::Status FileTooLarge(int64_t limit_bytes) {
  return absl::ResourceExhaustedError(
      fmt::format("the file is over the limit of {} MiB, packed or unpacked", limit_bytes / kMiB));
}

std::string FileHeader(FileVersion version) {
  std::string header(kMagic);
  header.resize(kFileHeaderBytes);
  boost::endian::store_little_u32(reinterpret_cast<uint8_t*>(&header[kMagic.size()]),
                                  static_cast<uint32_t>(version));
  return header;
}

absl::Status CheckFileHeader(std::string_view bytes) {
  if (bytes.empty()) return absl::DataLossError("the file is empty");
  if (!kMagic.starts_with(bytes.substr(0, kMagic.size()))) {
    return absl::FailedPreconditionError(
        "this is no replay file; \"replay export\" makes one, in its default format");
  }
  if (bytes.size() < kFileHeaderBytes) return CutOff();
  const uint32_t version =
      boost::endian::load_little_u32(reinterpret_cast<const uint8_t*>(&bytes[kMagic.size()]));
  if (version == 0) return Altered("its version is 0");
  if (version <= kVersion) return absl::OkStatus();
  return absl::FailedPreconditionError(fmt::format(
      "the file's format is version {} and this program knows up to {}; use a newer Odeon", version,
      kVersion));
}

std::string Pack(const log::v1::Page& page) {
  const std::string bytes = page.SerializeAsString();
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  // There is room for any input, so only memory can have failed.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  packed.resize(size);
  return SealOf(packed) + packed;
}

absl::StatusOr<std::string> PartReader::Take(size_t bytes) {
  std::string taken(bytes, '\0');
  taken.resize(file_.read(taken.data(), std::ssize(taken)).gcount());
  if (file_.bad()) return absl::UnavailableError("the file cannot be read");
  packed_bytes_ += std::ssize(taken);
  if (packed_bytes_ > limit_bytes_) return FileTooLarge(limit_bytes_);
  return taken;
}

absl::StatusOr<std::string> PartReader::TakeFrame() {
  const absl::StatusOr<std::string> seal = Take(kSealBytes);
  if (!seal.ok()) return seal.status();
  if (seal->size() < kSealBytes) return CutOff();
  const size_t size =
      boost::endian::load_little_u32(reinterpret_cast<const uint8_t*>(&(*seal)[kSealSizeAt]));
  if (size > ZSTD_compressBound(kMostPageBytes)) return Altered("a page has no size");
  absl::StatusOr<std::string> frame = Take(size);
  if (frame.ok() && frame->size() < size) return CutOff();
  if (frame.ok() && SealOf(*frame) != *seal) return Altered("a checksum is wrong");
  return frame;
}

absl::StatusOr<std::string> PartReader::Unpack(const std::string& frame) {
  const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR)
    return Altered("a page has no size");
  if (size > kMostPageBytes) {
    return absl::ResourceExhaustedError(fmt::format(
        "a page of the file is over the limit of {} MiB once unpacked", kMostPageBytes / kMiB));
  }
  unpacked_bytes_ += static_cast<int64_t>(size);
  if (unpacked_bytes_ > limit_bytes_) return FileTooLarge(limit_bytes_);
  std::string bytes(size, '\0');
  const size_t result = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
  if (ZSTD_isError(result) != 0) return Altered(ZSTD_getErrorName(result));
  return bytes;
}

absl::Status PartReader::ReadPage() {
  if (packed_bytes_ == 0) {
    const absl::StatusOr<std::string> header = Take(kFileHeaderBytes);
    if (absl::Status status = header.ok() ? CheckFileHeader(*header) : header.status();
        !status.ok())
      return status;
  }
  const absl::StatusOr<std::string> frame = TakeFrame();
  if (!frame.ok()) return frame.status();
  const absl::StatusOr<std::string> bytes = Unpack(*frame);
  if (!bytes.ok()) return bytes.status();
  next_part_ = 0;
  if (page_.ParseFromString(*bytes) && !page_.parts().empty()) return absl::OkStatus();
  return Altered("a page cannot be read");
}

absl::StatusOr<const log::v1::Part*> PartReader::Peek() {
  if (next_part_ == page_.parts_size()) {
    if (absl::Status status = ReadPage(); !status.ok()) return status;
  }
  const log::v1::Part& part = page_.parts(next_part_);
  if (part.end()) {
    if (file_.peek() != std::istream::traits_type::eof() || next_part_ + 1 < page_.parts_size()) {
      return Altered("it goes on after its end");
    }
  } else if (part.part_case() == log::v1::Part::PART_NOT_SET || part.has_end() ||
             (part.has_log() && part.log().empty())) {
    return Altered("a part is empty");
  }
  return &part;
}

}  // namespace odeon::hosting
