#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "odeon/worlds/files/reading.h"

namespace odeon::world_files {

// Whether a line is one or more rows of a Sokoban board, rather than a title or a comment.
bool IsBoardLine(std::string_view line);

// Gathers the rows of each level of a collection in turn.
class SokobanBoard {
 public:
  SokobanBoard(std::string_view path, Reading& reading) : path_(path), reading_(reading) {}

  // Takes a line with any counts, groups and `|` in it.
  void Add(std::string_view line, int number);
  bool empty() const { return rows_.empty(); }
  // A rule or a frame in a comment can be made of walls, but has nothing to play with.
  bool IsOrnament() const;
  bool has_player() const { return has_player_; }
  void Clear();
  // Checks the level, and clears the board for the next.
  WorldParts Finish();

 private:
  std::string Expand(std::string_view& rest, int number, int depth);
  [[noreturn]] void Refuse(int line, std::string_view cause) const;
  void Put(char symbol, Place at, WorldParts& parts);
  void MarkOutside(WorldParts& parts);

  std::string_view path_;
  Reading& reading_;
  int finished_ = 0;
  int64_t cells_left_ = World::kMaxCells;
  int first_line_ = 0;
  int64_t width_ = 0;
  bool has_player_ = false;
  std::vector<std::string> rows_;
};

}  // namespace odeon::world_files
