#include "odeon/cli/pgn/pgn_reader.h"

#include <absl/strings/match.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "odeon/cli/text_lines.h"

namespace odeon::cli {
namespace {

constexpr size_t kPieceBytes = 65'536;
constexpr size_t kMaxWordBytes = 64;
constexpr std::string_view kTagForm = R"(a tag must have the form [Name "value"])";

constexpr std::array<bool, 256> kEndsWord = [] {
  std::array<bool, 256> ends{};
  std::fill_n(ends.begin(), ' ' + 1, true);
  for (const unsigned char each : std::string_view("{([;$*")) ends[each] = true;
  return ends;
}();

bool IsDigit(int byte) { return byte >= '0' && byte <= '9'; }
bool IsLetter(int byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }
bool IsInName(int byte) { return IsLetter(byte) || IsDigit(byte) || byte == '_' || byte == '-'; }

// Empty for a number, a glyph or a remark alone.
std::string_view MoveIn(std::string_view word) {
  if (word.starts_with('$')) {
    word = {std::find_if_not(word.begin() + 1, word.end(), IsDigit), word.end()};
  }
  if (word == "e.p.") return {};
  // A null move is no glyph: the moves after it are the other side's.
  if (word == "--") return word;
  const size_t digits = std::ranges::find_if_not(word, IsDigit) - word.begin();
  if (digits == word.size() || word[digits] == '.' || word.substr(digits).starts_with("…")) {
    word.remove_prefix(digits);
  }
  while (word.starts_with('.')) word.remove_prefix(1);
  if (word.starts_with("…")) word.remove_prefix(std::strlen("…"));
  while (word.ends_with('!') || word.ends_with('?')) word.remove_suffix(1);
  const auto is_plain = [](char each) { return IsLetter(each) || IsDigit(each); };
  return std::ranges::any_of(word, is_plain) ? word : std::string_view();
}

// Whether no game would have two tags of that name.
bool IsSingular(std::string_view name) {
  return name == "Event" || name == "White" || name == "Black" || name == "Result" || name == "FEN";
}

}  // namespace

bool LooksLikeChessMove(std::string_view word) {
  const auto is_square = [](char file, char rank) {
    return file >= 'a' && file <= 'h' && rank >= '1' && rank <= '8';
  };
  return word.starts_with("O-O") || word.starts_with("0-0") ||
         std::ranges::adjacent_find(word, is_square) != word.end();
}

std::string_view PgnResultOf(std::string_view word) {
  if (word == "*") return "*";
  if (word == "1-0" || word == "1–0") return "1-0";
  if (word == "0-1" || word == "0–1") return "0-1";
  const bool drawn =
      word == "1/2-1/2" || word == "1/2" || word == "½-½" || word == "½–½" || word == "0.5-0.5";
  return drawn ? "1/2-1/2" : "";
}

const std::string* PgnRecord::Find(std::string_view name) const {
  const auto found = std::ranges::find_if(tags, [&](const Tag& tag) {
    return tag.name.size() == name.size() &&
           absl::EqualsIgnoreCase(tag.name, {name.data(), name.size()});
  });
  return found == tags.end() ? nullptr : &found->value;
}

PgnReader::PgnReader(std::istream& input, std::string name, Moves moves)
    : input_(input), name_(std::move(name)), keeps_(moves), buffer_(kPieceBytes) {
  if (Fill() && std::string_view(next_, end_).starts_with(kByteOrderMark)) {
    next_ += kByteOrderMark.size();
  }
}

absl::StatusOr<bool> PgnReader::Next(PgnRecord& game) {
  while (true) {
    absl::Status status = ReadGame(game);
    if (!unreadable_.empty() && next_ == end_) return Error(line_, unreadable_);
    if (!status.ok()) return status;
    if (!progress_.is_prose) return true;
    if (!progress_.ended) return false;
  }
}

bool PgnReader::Fill() {
  char* const start = buffer_.data();
  next_ = end_ = start;
  while (next_ == end_ && input_ && unreadable_.empty()) {
    std::string_view read(start, input_.read(start, kPieceBytes).gcount());
    if (input_.bad()) unreadable_ = "the file cannot be read from here on";
    if (const size_t zero = read.find('\0'); zero != std::string_view::npos) {
      unreadable_ = kNotPlainText;
      read = read.substr(0, zero);
    }
    end_ = start + read.size();
    if (!after_return_ && read.find('\r') == std::string_view::npos) continue;
    char* kept = start;
    for (const char byte : read) {
      if (byte != '\n' || !after_return_) *kept++ = byte == '\r' ? '\n' : byte;
      after_return_ = byte == '\r';
    }
    end_ = kept;
  }
  return next_ != end_;
}

void PgnReader::SkipLine() {
  while (Peek() != kEnd && Peek() != '\n') Advance();
}

void PgnReader::SkipSpace() {
  while (Peek() != kEnd && Peek() <= ' ') Advance();
}

absl::Status PgnReader::SkipComment() {
  // Else a lost brace would swallow the games up to the next comment's end.
  constexpr std::string_view kNextGame = "\n[Event \"";
  const int64_t first_line = line_;
  size_t matched = 0;
  for (int byte = Peek(); byte != kEnd && matched < kNextGame.size(); byte = Peek()) {
    Advance();
    if (byte == '}') return absl::OkStatus();
    if (byte != kNextGame[matched]) matched = 0;
    if (byte == kNextGame[matched]) ++matched;
  }
  return Error(first_line, "the comment that begins here has no closing }");
}

absl::Status PgnReader::SkipVariation() {
  const int64_t first_line = line_;
  int64_t depth = 0;
  for (int byte = Peek(); byte != kEnd && !(byte == '[' && at_line_start_); byte = Peek()) {
    if (byte == '{') {
      if (absl::Status status = SkipComment(); !status.ok()) return status;
    } else if (byte == ';' || (byte == '%' && at_line_start_)) {
      SkipLine();
    } else {
      Advance();
      if (byte == '(') ++depth;
      if (byte == ')' && --depth == 0) return absl::OkStatus();
    }
  }
  return Error(first_line, "the variation that begins here has no closing )");
}

absl::Status PgnReader::ReadGame(PgnRecord& game) {
  game.line = 0;
  game.tags.clear();
  game.moves.clear();
  game.result.clear();
  progress_ = {};
  if (tag_) {
    game.line = last_tag_line_;
    game.tags.push_back(*std::exchange(tag_, std::nullopt));
    progress_.is_prose = false;
  }
  absl::Status status = word_.empty() ? absl::OkStatus() : AddWord(game);
  while (status.ok() && !progress_.ended) {
    const int byte = Peek();
    if (byte == kEnd) break;
    if (byte <= ' ') {
      Advance();
    } else if (byte == ';' || (byte == '%' && at_line_start_)) {
      SkipLine();
    } else if (byte == '{') {
      status = SkipComment();
    } else if (byte == '(') {
      status = SkipVariation();
    } else if (byte != '[') {
      ReadWord();
      status = AddWord(game);
    } else if (progress_.has_movetext) {
      progress_.ended = true;
    } else {
      status = ReadTag(game);
    }
  }
  return status;
}

absl::Status PgnReader::ReadTag(PgnRecord& game) {
  PgnRecord::Tag tag;
  const int64_t first_line = line_;
  Advance();
  SkipSpace();
  for (; IsInName(Peek()) && tag.name.size() < kMaxWordBytes; Advance()) tag.name += *next_;
  SkipSpace();
  if (tag.name.empty() || Peek() != '"') return Error(first_line, kTagForm);
  Advance();
  if (absl::Status status = ReadTagValue(tag.value); !status.ok()) return status;

  const bool after_gap = first_line > std::exchange(last_tag_line_, line_) + 1;
  if ((after_gap || IsSingular(tag.name)) && game.Find(tag.name) != nullptr) {
    // The game so far has no moves and no marker.
    tag_ = std::move(tag);
    progress_.ended = true;
    return absl::OkStatus();
  }
  if (game.tags.size() == kMaxTags) {
    return Error(game.line, fmt::format("the game has over {} tags", kMaxTags));
  }
  if (game.tags.empty()) game.line = first_line;
  game.tags.push_back(std::move(tag));
  progress_.is_prose = false;
  return absl::OkStatus();
}

// Many programs escape nothing, so only a quote that a bracket follows ends the value.
absl::Status PgnReader::ReadTagValue(std::string& value) {
  size_t quote = std::string::npos;  // The last, while only blanks have followed it.
  for (int byte = Peek(); byte != kEnd && byte != '\n'; byte = Peek()) {
    Advance();
    if (byte == ']' && quote != std::string::npos) {
      value.resize(quote);
      return absl::OkStatus();
    }
    if (value.size() > kMaxTagBytes) {
      return Error(line_, fmt::format("the tag is over {} bytes", kMaxTagBytes));
    }
    if (byte > ' ') quote = byte == '"' ? value.size() : std::string::npos;
    if (byte == '\\' && (Peek() == '"' || Peek() == '\\')) {
      byte = Peek();
      Advance();
    }
    value += static_cast<char>(byte);
  }
  const int64_t line = line_;
  if (quote != std::string::npos) {
    // The bracket may be on a later line.
    value.resize(quote);
    SkipSpace();
    if (Peek() != ']') return Error(line, kTagForm);
    Advance();
    return absl::OkStatus();
  }
  value.erase(value.find_last_not_of(" \t") + 1);
  if (!value.ends_with("\"]")) return Error(line, kTagForm);
  // What seemed to escape the last quote was the value's end, as in "C:\games\".
  value.replace(value.size() - 2, 2, "\\");
  return absl::OkStatus();
}

void PgnReader::ReadWord() {
  word_ = *next_;
  Advance();
  while (word_[0] != '*' && Peek() != kEnd) {
    const char* const end =
        std::find_if(next_, end_, [](unsigned char byte) { return kEndsWord[byte]; });
    word_.append(next_, std::min<size_t>(end - next_, kMaxWordBytes - word_.size()));
    next_ = end;
    if (next_ != end_) break;
  }
  // Files that were joined have one each.
  if (word_.starts_with(kByteOrderMark)) word_.erase(0, kByteOrderMark.size());
}

absl::Status PgnReader::AddWord(PgnRecord& game) {
  if (word_.empty()) return absl::OkStatus();
  const bool untagged = game.tags.empty();
  if (untagged && progress_.moves > 0 && word_.starts_with("1.") && !word_.starts_with("1..")) {
    progress_.ended = true;
    return absl::OkStatus();
  }
  if (game.line == 0) game.line = line_;
  progress_.has_movetext = true;
  if (const std::string_view result = PgnResultOf(word_); !result.empty()) {
    game.result = result;
    progress_.is_prose = false;
    progress_.ended = true;
  } else if (untagged || keeps_ == Moves::kKeep) {
    const std::string_view move = MoveIn(word_);
    if (!move.empty() && ++progress_.moves > kMaxMoves) {
      return Error(game.line, fmt::format("the game has over {} moves", kMaxMoves));
    }
    if (!move.empty() && keeps_ == Moves::kKeep) game.moves.push_back({std::string(move), line_});
    progress_.is_prose = progress_.is_prose && !LooksLikeChessMove(move);
  }
  word_.clear();
  return absl::OkStatus();
}

absl::Status PgnReader::Error(int64_t line, std::string_view problem) const {
  return absl::FailedPreconditionError(fmt::format("{}:{}: {}", name_, line, problem));
}

}  // namespace odeon::cli
