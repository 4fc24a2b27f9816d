#include "odeon/cli/results/results_file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "odeon/cli/input_file.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/pgn/pgn_reader.h"
#include "odeon/cli/tables/table_header.h"
#include "odeon/cli/tables/table_reader.h"
#include "odeon/engine/nearest.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon::cli {
namespace {

using TakeGame = std::function<void(const ListedGame&)>;

// The games of one kind that the user is told of.
class Exceptions {
 public:
  Exceptions(std::string_view one, std::string_view many, std::string_view fate)
      : one_(one), many_(many), fate_(fate) {}

  void Add(int64_t line) {
    constexpr size_t kMaxLines = 10;
    if (++count_ <= kMaxLines) lines_.push_back(line);
  }

  void Tell(const std::string& path, std::vector<std::string>& notes) const {
    if (count_ == 0) return;
    notes.push_back(fmt::format("{}: {}, {}: line{} {}{}", path, Counted(count_, one_, many_),
                                fate_, count_ == 1 ? "" : "s", fmt::join(lines_, ", "),
                                count_ > lines_.size() ? " and more" : ""));
  }

 private:
  std::string_view one_;
  std::string_view many_;
  std::string_view fate_;
  uint64_t count_ = 0;
  std::vector<int64_t> lines_;
};

bool IsBye(std::string_view name) {
  return name.size() == 3 && absl::EqualsIgnoreCase({name.data(), name.size()}, "bye");
}

// Sorts the games, as a file has them, into those that count and those that do not.
class Sieve {
 public:
  explicit Sieve(const TakeGame& take) : take_(take) {}

  absl::Status Add(int64_t line, std::string_view white, std::string_view black,
                   std::string_view written) {
    if (IsOpenResult(written)) {
      open_.Add(line);
      return absl::OkStatus();
    }
    const std::optional<GameResult> result = ParseResult(written);
    if (!result) return NoResult(written);
    if (white.empty() || black.empty()) {
      return absl::FailedPreconditionError(
          fmt::format("the game has no name for {}; for a bye, write \"bye\"",
                      white.empty() ? "white" : "black"));
    }
    if (white == "?" || black == "?") {
      unknown_.Add(line);
    } else if (white == black || (IsBye(white) && IsBye(black))) {
      alone_.Add(line);
    } else if (IsBye(white) || IsBye(black)) {
      byes_.Add(line);
      take_({IsBye(white) ? "" : white, IsBye(black) ? "" : black, *result});
    } else {
      if (result->forfeit) forfeits_.Add(line);
      take_({white, black, *result});
    }
    return absl::OkStatus();
  }

  void Tell(const std::string& path, std::vector<std::string>& notes) const {
    for (const Exceptions* each : {&open_, &unknown_, &alone_, &byes_, &forfeits_}) {
      each->Tell(path, notes);
    }
  }

 private:
  static absl::Status NoResult(std::string_view written) {
    const auto is_digit = [](char byte) { return absl::ascii_isdigit(byte); };
    const bool dated = written.size() > 4 && std::ranges::any_of(written, is_digit);
    return absl::FailedPreconditionError(fmt::format(
        "{} is not a result; write 1-0, 0-1 or 1/2-1/2, or white's score{}", Quoted(written),
        dated ? ". If a spreadsheet has made a date of it, format the column as text" : ""));
  }

  const TakeGame& take_;
  Exceptions open_{"game has no result", "games have no result", "left out"};
  Exceptions unknown_{"game has a player \"?\"", "games have a player \"?\"", "left out"};
  Exceptions alone_{"game has one name on both sides", "games have one name on both sides",
                    "left out"};
  Exceptions byes_{"bye", "byes", "counted in points alone"};
  Exceptions forfeits_{"forfeit", "forfeits", "counted but not rated"};
};

// Whether a line among the first begins as a tag does. The stream, which may be a pipe, is left
// where it was.
bool BeginsWithTags(std::istream& input) {
  constexpr std::streamsize kMaxBytes = 4096;
  std::string head;
  for (auto left = std::min(kMaxBytes, input.rdbuf()->in_avail()); left > 0; --left) {
    head += static_cast<char>(input.get());
  }
  for (size_t back = 0; back < head.size(); ++back) input.unget();
  for (const std::string_view tag : {"[Event \"", "[White \""}) {
    const size_t start = head.find(tag);
    if (start == std::string::npos) continue;
    const size_t line = head.find_last_of("\r\n", start) + 1;
    if (Trimmed(std::string_view(head).substr(line, start - line)).empty()) return true;
  }
  return false;
}

// PGN's own character set is Latin-1, though most files are UTF-8 by now.
std::string_view NameIn(const PgnRecord& game, std::string_view tag, std::string& converted) {
  const std::string* value = game.Find(tag);
  if (value == nullptr) return "?";
  if (!sdk::IsUtf8(*value)) {
    converted.clear();
    for (const unsigned char byte : *value) {
      if (byte >= 0x80) converted += static_cast<char>(0xc0U | byte >> 6U);
      converted += static_cast<char>(byte >= 0x80 ? byte & 0xbfU : byte);
    }
    value = &converted;
  }
  const std::string_view name = Trimmed(*value);
  return name.empty() ? "?" : name;
}

absl::StatusOr<std::string_view> ResultIn(const PgnRecord& game) {
  const std::string* tag = game.Find("Result");
  const std::string_view tagged = tag == nullptr ? "" : Trimmed(*tag);
  if (IsOpenResult(tagged) || tagged == "?") return std::string_view(game.result);
  const std::optional<GameResult> result = ParseResult(tagged);
  const std::optional<GameResult> marked =
      IsOpenResult(game.result) ? result : ParseResult(game.result);
  if (!result || result->white == marked->white) return tagged;
  return absl::FailedPreconditionError(
      fmt::format("the game's Result tag is {}, but its moves end with {}", Quoted(tagged),
                  Quoted(game.result)));
}

absl::Status ReadPgn(std::istream& input, const std::string& path, Sieve& sieve) {
  PgnReader reader(input, path, PgnReader::Moves::kSkip);
  PgnRecord game;
  std::string white;
  std::string black;
  while (true) {
    const absl::StatusOr<bool> more = reader.Next(game);
    if (!more.ok() || !*more) return more.status();
    const absl::StatusOr<std::string_view> result = ResultIn(game);
    const absl::Status status = result.ok() ? sieve.Add(game.line, NameIn(game, "White", white),
                                                        NameIn(game, "Black", black), *result)
                                            : result.status();
    if (status.ok()) continue;
    return absl::FailedPreconditionError(
        fmt::format("{}:{}: {}", path, game.line, std::string(status.message())));
  }
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadResults(const std::string& path,
                                                     const TakeGame& take) {
  absl::StatusOr<std::ifstream> file = OpenFile(path);
  if (!file.ok()) return file.status();
  Sieve sieve(take);
  std::vector<std::string> notes;
  if (absl::EndsWithIgnoreCase(path, ".pgn") || BeginsWithTags(*file)) {
    if (absl::Status status = ReadPgn(*file, path, sieve); !status.ok()) return status;
  } else {
    const auto columns = std::to_array<TableColumn>({{{"white", "white player", "white name"}},
                                                     {{"black", "black player", "black name"}},
                                                     {{"result"}}});
    absl::StatusOr<std::vector<std::string>> passed_over =
        ReadTable(*file, path, columns, [&](const TableRow& row) {
          return sieve.Add(row.line, row.cells[0], row.cells[1], row.cells[2]);
        });
    if (!passed_over.ok()) return passed_over.status();
    notes = *std::move(passed_over);
  }
  sieve.Tell(path, notes);
  return notes;
}

}  // namespace odeon::cli
