#pragma once

// The lines that a UCI engine writes. They may hold any bytes.

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace odeon::cli::uci {

using Words = std::vector<std::string>;

// From its command on, since UCI has unknown words passed over. Empty if it has none.
Words WordsOf(const std::string& line);

// What an engine declares in an "option" line.
struct Option {
  std::string name;
  std::string type;
  std::optional<int64_t> min;
  std::optional<int64_t> max;
  Words choices;

  // Takes the words after "option".
  static Option Parse(std::span<const std::string> words);

  // The "setoption" command. Engines pass over a wrong value in silence, so here it is
  // InvalidArgument.
  absl::StatusOr<std::string> Command(const std::string& value) const;
};

// What an engine thinks of its best line, from the "info" lines of one search.
class Evaluation {
 public:
  // Takes the words after "info".
  void Hear(std::span<const std::string> words);

  // For the side to move: "+0.31" in pawns, or "-M3" if it is mated in three moves. Each is empty
  // if the engine has not told it.
  const std::string& score() const { return score_; }
  const std::string& depth() const { return score_depth_.empty() ? last_depth_ : score_depth_; }

 private:
  std::string score_;
  bool exact_ = false;
  std::string score_depth_;
  std::string last_depth_;
};

}  // namespace odeon::cli::uci
