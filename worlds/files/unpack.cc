#include "odeon/worlds/files/unpack.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

namespace odeon::world_files {
namespace {

using Write = std::function<void(std::string_view)>;
using Part = std::array<char, 32768>;

constexpr std::string_view kGzipStart = "\x1f\x8b";
constexpr std::string_view kZstdStart = "\x28\xb5\x2f\xfd";

bool Inflate(std::string_view bytes, const Write& write) {
  constexpr int kEitherHeader = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) return false;
  const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  Part part;
  while (true) {
    stream.next_out = reinterpret_cast<Bytef*>(part.data());
    stream.avail_out = part.size();
    const int result = inflate(&stream, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) return false;
    write({part.data(), part.size() - stream.avail_out});
    if (result == Z_OK) continue;
    // A gzip file may have several members.
    if (!bytes.substr(bytes.size() - stream.avail_in).starts_with(kGzipStart)) return true;
    inflateReset(&stream);
  }
}

bool Decompress(std::string_view bytes, const Write& write) {
  const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                   ZSTD_freeDCtx);
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  Part part;
  while (true) {
    ZSTD_outBuffer out{part.data(), part.size(), 0};
    const size_t wanted = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(wanted) != 0) return false;
    write({part.data(), out.pos});
    if (in.pos == in.size && (wanted == 0 || out.pos < out.size)) return wanted == 0;
  }
}

}  // namespace

bool IsPacked(std::string_view bytes) {
  return bytes.starts_with(kGzipStart) || bytes.starts_with(kZstdStart);
}

bool Unpack(std::string_view bytes, const Write& write) {
  return bytes.starts_with(kZstdStart) ? Decompress(bytes, write) : Inflate(bytes, write);
}

}  // namespace odeon::world_files
