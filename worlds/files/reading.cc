#include "odeon/worlds/files/reading.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>
#include <memory>

#include "odeon/worlds/files/text.h"
#include "odeon/worlds/files/unpack.h"

namespace odeon::world_files {
namespace {

constexpr std::string_view kTooLarge = "the world is over the limit of 512 MiB once unpacked";
constexpr std::string_view kNoText = "this is not text, and so is in no known format of worlds";

// The encoding of bytes that are not UTF-8.
std::string EncodingOf(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return "UTF-16";
  constexpr std::string_view kKey = "encoding=";
  const std::string_view start = bytes.substr(0, 100);
  if (const size_t at = start.find(kKey); start.starts_with("<?xml") && at < start.find("?>")) {
    const std::string_view rest = start.substr(std::min(at + kKey.size() + 1, start.size()));
    const std::string_view name = rest.substr(0, rest.find_first_of("\"'/"));
    if (!name.empty() && !IsAnyOf(name, {"utf-8"})) return std::string(name);
  }
  return "WINDOWS-1252";
}

void ConvertToUtf8(TextFile& file, Reading& reading) {
  const std::string encoding = EncodingOf(file.text);
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(opened) == -1) {
    file.Fail(1, fmt::format("the encoding {} is not known", Quoted(encoding)));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  std::array<char, 16384> part{};
  char* in = file.text.data();
  for (size_t left = file.text.size(); left > 0;) {
    char* out = part.data();
    size_t room = part.size();
    if (iconv(opened, &in, &left, &out, &room) == static_cast<size_t>(-1) && errno != E2BIG) {
      file.Fail(0, kNoText);
    }
    reading.Charge(2 * (out - part.data()));
    text.append(part.data(), out);
  }
  file.text = std::move(text);
}

void UnifyLineEnds(std::string& text) {
  size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (size_t at = kept; at < text.size(); ++at) {
    // A CRLF file that has been converted once more has CR CR LF.
    if (text[at] == '\r' && text[at + 1] == '\r' && text[at + 2] == '\n') continue;
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

void Fail(std::string_view path, int line, std::string_view cause) {
  const std::string name = Printable(path, 300);
  throw WorldError(line == 0 ? fmt::format("{}: {}", name, cause)
                             : fmt::format("{}: line {}: {}", name, line, cause));
}

TextFile Reading::Open(const std::string& path) {
  CheckCancelled();
  if (++opened_ > kMaxFiles) Fail(path_, 0, "the world is over the limit of 4,096 files");
  TextFile file{path, files_(path)};
  const int64_t room = kMaxUnpackedBytes - unpacked_bytes_;
  if (std::ssize(file.text) > room) file.Fail(0, kTooLarge);
  Charge(std::ssize(file.text));
  if (IsPacked(file.text)) {
    // Measuring first refuses a file that is too large without holding any of it.
    int64_t size = 0;
    const bool whole = Unpack(file.text, [&](std::string_view part) {
      CheckCancelled();
      size += std::ssize(part);
      if (size > room) file.Fail(0, kTooLarge);
    });
    if (!whole) file.Fail(0, "the compressed file is damaged or cut short");
    Charge(size);
    std::string text;
    text.reserve(size);
    Unpack(file.text, [&](std::string_view part) { text += part; });
    file.text = std::move(text);
  }
  unpacked_bytes_ += std::ssize(file.text);
  if (!IsUtf8(file.text)) ConvertToUtf8(file, *this);
  if (file.text.find('\0') != std::string::npos) file.Fail(0, kNoText);
  if (file.text.starts_with("\xef\xbb\xbf")) file.text.erase(0, 3);
  // DOS marks the end of a file.
  if (file.text.ends_with('\x1a')) file.text.pop_back();
  UnifyLineEnds(file.text);
  return file;
}

void Reading::Charge(int64_t bytes) {
  if (bytes > kMaxMemoryBytes - memory_bytes_) {
    Fail(path_, 0, "the world is over the limit of 2 GiB of memory to read it");
  }
  memory_bytes_ += bytes;
  bytes < 65536 ? Step() : CheckCancelled();
}

void Reading::ChargeCopy(const Properties& properties) {
  for (const auto& [name, value] : properties) {
    ChargeItem<Properties::value_type>();
    Charge(std::ssize(name) + std::ssize(value));
  }
}

std::string Reading::Keep(std::string_view text) {
  constexpr int kAllocatorBytes = 24;
  Charge(std::ssize(text) + (text.size() < 16 ? 0 : kAllocatorBytes));
  // An escape can spell what is no character.
  return IsUtf8(text) ? std::string(text) : Printable(text, text.size());
}

void Reading::AddProperty(Properties& properties, std::string_view name, std::string_view value) {
  ChargeItem<Properties::value_type>();
  properties.emplace_back(Keep(name), Keep(value));
}

void Reading::CheckCancelled() const {
  if (cancelled_ && cancelled_()) Fail(path_, 0, "reading was cancelled");
}

void Settle(Properties& properties) {
  if (properties.size() < 2) return;
  std::map<std::string, std::string> by_name;
  for (auto& [name, value] : properties) by_name[std::move(name)] = std::move(value);
  properties.clear();
  for (auto& [name, value] : by_name) properties.emplace_back(name, std::move(value));
}

}  // namespace odeon::world_files
