#include "odeon/cli/openings/opening_book.h"

#include <absl/strings/match.h>
#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "odeon/cli/input_file.h"
#include "odeon/cli/openings/book_entry.h"
#include "odeon/cli/openings/opening_check.h"
#include "odeon/worlds/random.h"

namespace odeon::cli {
namespace {

constexpr size_t kAllPlies = std::numeric_limits<size_t>::max();

// Keeps the entries with the least keys, which are their places or else random. So a smaller count
// gives the first of what a greater one gives.
class Selection {
 public:
  explicit Selection(const BookOptions& options)
      : count_(std::clamp<size_t>(options.count, 1, BookOptions::kMaxCount)) {
    if (options.seed) random_.emplace(*options.seed);
  }

  // Returns whether a later one may still be wanted.
  bool Offer(BookEntry entry) {
    const uint64_t key = random_ ? random_->Next() : entries_.size();
    if (entries_.size() == count_ && key > entries_.rbegin()->first) return true;
    bytes_ += BytesOf(entry);
    entries_.emplace(key, std::move(entry));
    if (entries_.size() > count_) {
      bytes_ -= BytesOf(entries_.rbegin()->second);
      entries_.erase(std::prev(entries_.end()));
    }
    return !overflowed() && (random_ || entries_.size() < count_);
  }

  const std::map<uint64_t, BookEntry>& entries() const { return entries_; }
  bool overflowed() const { return bytes_ > kMaxHeldBytes; }

 private:
  static constexpr size_t kMaxHeldBytes = size_t{64} << 20U;

  static size_t BytesOf(const BookEntry& entry) { return entry.fen.size() + entry.moves.size(); }

  const size_t count_;
  std::optional<Random> random_;
  std::map<uint64_t, BookEntry> entries_;
  size_t bytes_ = 0;
};

// No less than the protocol needs: each field has a tag, and a length of up to three bytes.
size_t WireBytes(const BookOpening& opening) {
  const auto field = [](size_t bytes) { return bytes + (bytes < 128 ? 2 : 4); };
  size_t bytes = 0;
  for (const auto& [name, value] : opening.settings) {
    bytes += field(field(name.size()) + field(value.size()));
  }
  for (const std::string& move : opening.moves) bytes += field(move.size());
  return field(bytes);
}

absl::Status ProblemAt(const std::string& place, absl::string_view problem) {
  return absl::FailedPreconditionError(fmt::format("{}: {}", place, std::string(problem)));
}

absl::Status Select(const std::string& path, bool is_chess, const BookOptions& options,
                    Selection& selection) {
  absl::StatusOr<std::ifstream> file = OpenFile(path);
  if (!file.ok()) return file.status();
  const auto offer = [&](BookEntry entry) { return selection.Offer(std::move(entry)); };
  const bool is_pgn = options.format == BookFormat::kAny
                          ? absl::EndsWithIgnoreCase(path, ".pgn") || BeginsWithTag(*file)
                          : options.format == BookFormat::kPgn;
  if (!is_pgn) return VisitLines(*file, path, is_chess, offer);
  if (!is_chess) return ProblemAt(path, "PGN holds only chess; give a list of moves on each line");
  return VisitPgnGames(*file, path, options.plies.value_or(kAllPlies), offer);
}

}  // namespace

absl::StatusOr<std::vector<BookOpening>> ReadOpeningBook(const std::string& path,
                                                         const GameDefinition& game,
                                                         const Settings& settings,
                                                         const BookOptions& options) {
  absl::StatusOr<OpeningCheck> check = OpeningCheck::For(game, settings);
  if (!check.ok()) return ProblemAt(path, check.status().message());
  Selection selection(options);
  absl::Status status = Select(path, check->is_chess(), options, selection);
  if (!status.ok()) return status;
  if (selection.entries().empty()) return ProblemAt(path, "there is no opening in it");
  if (selection.overflowed()) {
    return ProblemAt(path, "the openings are far over 3 MiB; take fewer, or fewer plies of each");
  }

  std::vector<BookOpening> openings;
  size_t bytes = 0;
  for (const auto& [key, entry] : selection.entries()) {
    absl::StatusOr<BookOpening> opening = check->Play(entry, options.plies.value_or(kAllPlies));
    if (!opening.ok()) {
      return ProblemAt(fmt::format("{}:{}", path, check->line()), opening.status().message());
    }
    bytes += WireBytes(*opening);
    if (bytes > BookOptions::kMaxBytes) {
      return ProblemAt(path, fmt::format("the openings are over 3 MiB; take at most {}, or fewer "
                                         "plies of each",
                                         openings.size()));
    }
    openings.push_back(*std::move(opening));
  }
  return openings;
}

absl::StatusOr<BookOpening> ParseOpening(std::string_view text, const GameDefinition& game,
                                         const Settings& settings) {
  absl::StatusOr<OpeningCheck> check = OpeningCheck::For(game, settings);
  if (!check.ok()) return check.status();
  return check->Play(EntryOfLine(text, check->is_chess()), kAllPlies);
}

}  // namespace odeon::cli
