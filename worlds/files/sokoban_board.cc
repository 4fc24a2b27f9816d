#include "odeon/worlds/files/sokoban_board.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

// Each symbol's usual spelling, and 0 for what is no symbol.
constexpr std::array<char, 256> kSymbols = [] {
  constexpr std::string_view kWritten = "#@+$*. |pPbB-_";
  constexpr std::string_view kMeant = "#@+$*. |@+$*  ";
  std::array<char, 256> symbols{};
  for (size_t i = 0; i < kWritten.size(); ++i) symbols[kWritten[i]] = kMeant[i];
  return symbols;
}();

char SymbolOf(char written) { return kSymbols[static_cast<uint8_t>(written)]; }

}  // namespace

bool IsBoardLine(std::string_view line) {
  line = Trim(line);
  const auto fits = [](char c) {
    return SymbolOf(c) != 0 || IsDigit(c) || c == '(' || c == ')' || c == '\t';
  };
  if (line.empty() || IsDigit(line.back()) || !std::ranges::all_of(line, fits)) return false;
  // Boxes on goals can stand in for the walls.
  constexpr std::string_view kAround = " -_|()0123456789";
  const size_t first = line.find_first_not_of(kAround);
  if (first == std::string_view::npos) return false;
  return line.find('#') != std::string_view::npos ||
         (SymbolOf(line[first]) == '*' && SymbolOf(line[line.find_last_not_of(kAround)]) == '*');
}

// Reads to the end of the line, or of the group.
std::string SokobanBoard::Expand(std::string_view& rest, int number, int depth) {
  if (depth > kMaxDepth) Refuse(number, kTooDeep);
  std::string cells;
  while (!rest.empty() && rest[0] != ')') {
    int64_t count = 1;
    if (IsDigit(rest[0])) {
      const size_t digits = std::ranges::find_if_not(rest, IsDigit) - rest.begin();
      count = NumberIn<int32_t>(rest.substr(0, digits)).value_or(INT32_MAX);
      rest.remove_prefix(digits);
      if (rest.empty()) Refuse(number, "a count has nothing to repeat");
    }
    if (rest[0] == '\t') Refuse(number, "a tab could be any number of cells; write spaces");
    const bool is_group = rest[0] == '(';
    const char symbol = SymbolOf(rest[0]);
    if (!is_group && symbol == 0) {
      Refuse(number, fmt::format("{} does not begin with one of #@+$*.-_pPbB", Quoted(rest)));
    }
    rest.remove_prefix(1);
    const std::string run = is_group ? Expand(rest, number, depth + 1) : std::string(1, symbol);
    if (std::ssize(cells) + count * std::ssize(run) > 2 * cells_left_)
      Refuse(number, kTooManyCells);
    if (is_group || count > 1) reading_.Charge(2 * count * std::ssize(run));
    for (; count > 0 && !run.empty(); --count) cells += run;
  }
  if (rest.empty() != (depth == 0)) Refuse(number, "its brackets do not match");
  if (depth > 0) rest.remove_prefix(1);
  return cells;
}

void SokobanBoard::Add(std::string_view line, int number) {
  if (empty()) first_line_ = number;
  line = TrimEnd(line);
  if (line.ends_with('|')) line.remove_suffix(1);
  reading_.Charge(2 * std::ssize(line));
  const std::string cells = Expand(line, number, 0);
  has_player_ = has_player_ || cells.find_first_of("@+") != std::string::npos;
  for (size_t start = 0; start <= cells.size();) {
    const size_t end = std::min(cells.find('|', start), cells.size());
    const std::string_view row = TrimEnd(std::string_view(cells).substr(start, end - start));
    width_ = std::max(width_, std::ssize(row));
    if (width_ * (std::ssize(rows_) + 1) > cells_left_) Refuse(number, kTooManyCells);
    reading_.ChargeItem<std::string>();
    rows_.push_back(reading_.Keep(row));
    start = end + 1;
  }
}

bool SokobanBoard::IsOrnament() const {
  const auto has = [&](std::string_view symbols) {
    return std::ranges::any_of(rows_, [&](const std::string& row) {
      return row.find_first_of(symbols) != std::string::npos;
    });
  };
  return !has("@+$.") && (rows_.size() < 3 || !has("#"));
}

void SokobanBoard::Clear() {
  rows_.clear();
  width_ = 0;
  has_player_ = false;
}

void SokobanBoard::Refuse(int line, std::string_view cause) const {
  Fail(path_, line, fmt::format("level {}: {}", finished_ + 1, cause));
}

void SokobanBoard::Put(char symbol, Place at, WorldParts& parts) {
  const auto add = [&](const char* type) {
    reading_.ChargeItem<WorldObject>();
    parts.objects.push_back({.type = type, .at = at});
  };
  if (symbol == '#') parts.tiles[at.y * parts.width + at.x] = kWall;
  if (symbol == '@' || symbol == '+') add("player");
  if (symbol == '$' || symbol == '*') add("box");
  if (symbol == '.' || symbol == '*' || symbol == '+') add("goal");
}

// Floods from the edges.
void SokobanBoard::MarkOutside(WorldParts& parts) {
  std::vector<Place> open;
  const auto reach = [&](Place at) {
    if (!Area{0, 0, parts.width, parts.height}.Contains(at)) return;
    Tile& tile = parts.tiles[at.y * parts.width + at.x];
    const char symbol = at.x < std::ssize(rows_[at.y]) ? rows_[at.y][at.x] : ' ';
    if (tile != kFloor || symbol == '*') return;
    if (symbol == '@' || symbol == '+') Refuse(first_line_, "its walls do not enclose the player");
    tile = kVoid;
    reading_.Charge(sizeof(Place));
    open.push_back(at);
  };
  for (int x = 0; x < parts.width; ++x) {
    // A lone row is a corridor, which needs walls only at its ends.
    if (parts.height == 1) break;
    reach({x, 0});
    reach({x, parts.height - 1});
  }
  for (int y = 0; y < parts.height; ++y) {
    reach({0, y});
    reach({parts.width - 1, y});
  }
  while (!open.empty()) {
    const Place at = open.back();
    open.pop_back();
    for (const Place step : {Place{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) reach(at + step);
  }
}

WorldParts SokobanBoard::Finish() {
  while (!rows_.empty() && rows_.back().empty()) rows_.pop_back();
  WorldParts parts{.width = static_cast<int>(width_), .height = static_cast<int>(rows_.size())};
  const int64_t cells = width_ * parts.height;
  reading_.Charge(cells + 2 * sizeof(World));
  parts.tiles.resize(cells, kFloor);
  for (int y = 0; y < parts.height; ++y) {
    for (int x = 0; x < std::ssize(rows_[y]); ++x) Put(rows_[y][x], {x, y}, parts);
  }
  const auto count = [&](std::string_view type) {
    return std::ranges::count(parts.objects, type, &WorldObject::type);
  };
  if (count("player") == 0) Refuse(first_line_, "it has no player");
  if (count("player") > 1) {
    Refuse(first_line_, fmt::format("it has {} players, and needs one", count("player")));
  }
  if (count("box") != count("goal")) {
    Refuse(first_line_, fmt::format("its boxes ({}) and its goals ({}) are not equal in number",
                                    count("box"), count("goal")));
  }
  MarkOutside(parts);
  cells_left_ -= cells;
  ++finished_;
  Clear();
  return parts;
}

}  // namespace odeon::world_files
