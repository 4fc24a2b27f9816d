#pragma once

#include <absl/status/status.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "odeon/bots/controller.h"

namespace odeon::cli {

// A legal move that a person types, whole or choice by choice. It borrows the turn.
class MoveEntry {
 public:
  static constexpr size_t kMaxLineBytes = 1024;

  explicit MoveEntry(Turn& turn) : turn_(&turn), actions_(turn.Actions()) {}

  // Takes the move's next words, or with none, starts again. An error names the cause and changes
  // nothing.
  absl::Status Add(const std::string& line);

  bool complete() const { return action_ && values_.size() == Action(*action_).choices.size(); }
  Move move() const { return Action(action_.value_or(0)).Encode(values_); }

  // Lines that list what may come next.
  std::string Choices() const;
  // What has been taken, with a space after each word.
  std::string SoFar() const;

 private:
  static constexpr size_t kMaxWholeMoves = 256;

  const ActionSchema& Action(int action) const { return turn_->schema().actions[action]; }
  // Where the game has a notation of its own, people think in that.
  bool ListsWholeMoves() const;
  absl::Status AddWholeMove(const std::string& line);
  absl::Status AddWords(std::span<const std::string> words);
  absl::Status AddValue(int action, const std::string& word);
  std::string OptionsLine(int action) const;

  Turn* turn_;
  std::vector<int> actions_;
  std::optional<int> action_;
  std::map<std::string, std::string> words_;  // By the name of the choice.
  std::vector<int32_t> values_;
};

}  // namespace odeon::cli
