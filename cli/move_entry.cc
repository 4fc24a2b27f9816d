#include "odeon/cli/move_entry.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "odeon/cli/layout.h"
#include "odeon/engine/move_text.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {

absl::Status MoveEntry::Add(const std::string& line) {
  if (line.size() > kMaxLineBytes) return absl::InvalidArgumentError("the line is too long");
  const std::vector<std::string> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
  if (!action_ && !words.empty() && ListsWholeMoves()) return AddWholeMove(line);
  MoveEntry next = words.empty() ? MoveEntry(*turn_) : *this;
  if (!words.empty()) {
    if (absl::Status added = next.AddWords(words); !added.ok()) return added;
  }
  *this = std::move(next);
  return absl::OkStatus();
}

bool MoveEntry::ListsWholeMoves() const {
  const auto has_notation = [&](int action) { return !Action(action).notation.empty(); };
  const size_t moves = turn_->moves().size();
  return moves > 0 && moves <= kMaxWholeMoves && std::ranges::any_of(actions_, has_notation);
}

absl::Status MoveEntry::AddWholeMove(const std::string& line) {
  const Schema& schema = turn_->schema();
  const absl::StatusOr<Move> move = ParseMove(schema, line);
  if (!move.ok()) return move.status();
  if (!std::ranges::binary_search(turn_->moves(), *move)) {
    return absl::InvalidArgumentError(MoveText(schema, *move) + " is not available now");
  }
  action_ = schema.ActionOf(*move);
  values_ = Action(*action_).Decode(*move);
  return absl::OkStatus();
}

absl::Status MoveEntry::AddWords(std::span<const std::string> words) {
  int action = action_.value_or(actions_[0]);
  if (!action_) {
    const absl::StatusOr<int> named = ParseAction(turn_->schema(), words[0]);
    if (named.ok()) {
      action = *named;
      words = words.subspan(1);
    } else if (actions_.size() > 1 || words.size() > Action(action).choices.size()) {
      return named.status();
    }
    if (std::ranges::find(actions_, action) == actions_.end()) {
      return absl::InvalidArgumentError(Action(action).name + " is not available now");
    }
    action_ = action;
  }
  for (const std::string& word : words) {
    if (absl::Status added = AddValue(action, word); !added.ok()) return added;
  }
  return absl::OkStatus();
}

absl::Status MoveEntry::AddValue(int action, const std::string& word) {
  if (complete()) {
    return absl::InvalidArgumentError(fmt::format("the move ends before {}", Quoted(word)));
  }
  const FieldSchema& choice = Action(action).choices[values_.size()];
  words_[choice.name] = word;
  absl::StatusOr<std::vector<int32_t>> values = ParseChoices(turn_->schema(), action, words_);
  if (!values.ok()) return values.status();
  const int32_t value = values->back();
  if (std::ranges::none_of(turn_->Options(action, values_), [value](ValueRun run) {
        return run.first <= value && value <= run.last;
      })) {
    return absl::InvalidArgumentError(fmt::format("{} {} is not available now", choice.name,
                                                  turn_->schema().ValueText(choice.domain, value)));
  }
  values_ = *std::move(values);
  return absl::OkStatus();
}

std::string MoveEntry::Choices() const {
  if (action_) return OptionsLine(*action_);
  std::string lines;
  std::vector<std::string> bare;
  if (ListsWholeMoves()) {
    for (const Move move : turn_->moves()) bare.push_back(MoveText(turn_->schema(), move));
    std::ranges::sort(bare);
  } else {
    for (const int action : actions_) {
      if (Action(action).choices.empty()) {
        bare.push_back(Action(action).name);
      } else {
        lines += OptionsLine(action);
      }
    }
  }
  if (turn_->may_decline()) bare.emplace_back("decline");
  return bare.empty() ? lines : lines + Wrapped(lines.empty() ? "Moves:" : "Or:", bare);
}

std::string MoveEntry::SoFar() const {
  if (!action_) return "";
  const ActionSchema& action = Action(*action_);
  std::string text = action.name + " ";
  for (size_t i = 0; i < values_.size(); ++i) {
    text += turn_->schema().ValueText(action.choices[i].domain, values_[i]) + " ";
  }
  return text;
}

std::string MoveEntry::OptionsLine(int action) const {
  constexpr int64_t kLongestListedRun = 20;
  const FieldSchema& choice = Action(action).choices[values_.size()];
  const auto text = [&](int64_t value) { return turn_->schema().ValueText(choice.domain, value); };
  std::vector<std::string> options;
  for (const ValueRun run : turn_->Options(action, values_)) {
    const bool is_number = choice.domain.type == DomainSchema::Type::kInteger;
    if (is_number && int64_t{run.last} - run.first >= kLongestListedRun) {
      options.push_back(text(run.first) + " to " + text(run.last));
      continue;
    }
    for (int64_t value = run.first; value <= run.last; ++value) options.push_back(text(value));
  }
  const std::string before = action_ ? SoFar() : Action(action).name + " ";
  return Wrapped(fmt::format("{}<{}>:", before, choice.name), options);
}

}  // namespace odeon::cli
