#include "odeon/storage/journal.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace odeon {
namespace {

constexpr size_t kIdBytes = sizeof(MatchId::bytes);
constexpr size_t kMaxVarintBytes = 10;

char* PutVarint(char* out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

std::optional<uint64_t> TakeVarint(std::string_view& input) {
  uint64_t value = 0;
  for (size_t i = 0; i < std::min(input.size(), kMaxVarintBytes); ++i) {
    const auto byte = static_cast<uint8_t>(input[i]);
    value |= uint64_t{byte & 0x7fU} << (7 * i);
    if (byte < 0x80) {
      input.remove_prefix(i + 1);
      return value;
    }
  }
  return std::nullopt;
}

}  // namespace

void AppendToJournal(std::string& row, const MatchId& id, uint64_t offset, std::string_view bytes) {
  std::array<char, kIdBytes + (2 * kMaxVarintBytes)> header;
  std::memcpy(header.data(), id.bytes.data(), kIdBytes);
  const char* const end = PutVarint(PutVarint(header.data() + kIdBytes, offset), bytes.size());
  row.append(header.data(), end - header.data()).append(bytes);
}

void EndInJournal(std::string& row, const MatchId& id) { AppendToJournal(row, id, 0, ""); }

std::optional<JournalPart> TakeJournalPart(std::string_view& row) {
  if (row.size() < kIdBytes) return std::nullopt;
  std::string_view rest = row.substr(kIdBytes);
  const std::optional<uint64_t> offset = TakeVarint(rest);
  const std::optional<uint64_t> size = TakeVarint(rest);
  if (!offset || !size || *size > rest.size()) return std::nullopt;

  JournalPart part{.offset = *offset, .bytes = rest.substr(0, *size)};
  std::memcpy(part.id.bytes.data(), row.data(), kIdBytes);
  row = rest.substr(*size);
  return part;
}

bool Extend(LogPart& part, uint64_t offset, std::string_view bytes) {
  const uint64_t end = part.offset + part.bytes.size();
  if (offset > end) return false;
  if (end - offset < bytes.size()) part.bytes.append(bytes.substr(end - offset));
  return true;
}

absl::Status VisitLog(
    const MatchId& id, const std::function<absl::StatusOr<std::optional<LogPart>>()>& find_tail,
    const std::function<absl::StatusOr<std::string>(uint64_t offset, uint64_t limit)>& segment,
    uint64_t from, const std::function<bool(std::string_view part)>& visit) {
  const auto absent = [&] { return absl::NotFoundError("no ended match has the id " + id.text()); };
  const absl::StatusOr<std::optional<LogPart>> found = find_tail();
  if (!found.ok()) return found.status();
  const std::optional<LogPart>& tail = *found;
  if (!tail) return absent();
  for (uint64_t offset = from; offset < tail->offset;) {
    const absl::StatusOr<std::string> bytes = segment(offset, tail->offset);
    // It may have been deleted since the last part, which is no damage.
    if (!bytes.ok()) return find_tail().value_or(tail) ? bytes.status() : absent();
    if (!visit(*bytes)) return absl::OkStatus();
    offset += bytes->size();
  }
  const uint64_t skipped = std::max(from, tail->offset) - tail->offset;
  if (skipped < tail->bytes.size()) visit(std::string_view(tail->bytes).substr(skipped));
  return absl::OkStatus();
}

}  // namespace odeon
