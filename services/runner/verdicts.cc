#include "odeon/services/runner/verdicts.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "odeon/engine/move_text.h"
#include "odeon/engine/nearest.h"

namespace odeon::hosting {
namespace {

Refusal Malformed(const absl::Status& status) {
  return {v1::VERDICT_MALFORMED, std::string(status.message())};
}

std::map<std::string, std::string> ValuesOf(const v1::Choices& choices) {
  return {choices.values().begin(), choices.values().end()};
}

absl::StatusOr<Move> MoveOf(const Game& game, const v1::Act& act) {
  if (act.has_index()) {
    if (act.index() < game.schema().move_count()) return Move{act.index()};
    return absl::InvalidArgumentError(fmt::format("no move has the index {}; the greatest is {}",
                                                  act.index(), game.schema().move_count() - 1));
  }
  if (act.has_move()) return ParseMove(game.schema(), act.move());
  if (act.has_choices()) {
    return ParseMove(game.schema(), act.choices().action(), ValuesOf(act.choices()));
  }
  return absl::InvalidArgumentError("act needs a move, an index, choices or decline");
}

// Nothing if `decision` is that of the seat's open prompt.
std::optional<Refusal> CheckDecision(const Match::Seat& seat, uint32_t decision) {
  if (decision == seat.decision && seat.prompted) return std::nullopt;
  const std::string open =
      seat.prompted ? fmt::format("the open one is {}", seat.decision) : "wait for a prompt";
  if (decision == 0 || decision > seat.decision) {
    return Refusal{v1::VERDICT_OUT_OF_TURN,
                   fmt::format("this seat has not been given decision {}; {}", decision, open)};
  }
  if (decision == seat.decision && decision == seat.answered.decision) {
    return Refusal{v1::VERDICT_ALREADY_ANSWERED,
                   fmt::format("decision {} has been answered; {}", decision, open)};
  }
  return Refusal{v1::VERDICT_STALE, fmt::format("decision {} is past; {}", decision, open)};
}

Refusal OverLimit(std::string_view what, int64_t limit, std::string_view unit) {
  return {v1::VERDICT_OVER_LIMIT, fmt::format("{} is over the limit of {} {}", what, limit, unit)};
}

// What the seat's board would hold with the note.
struct Holdings {
  int keys = 0;
  int64_t public_bytes = 0;
};

Holdings HoldingsWith(const MetadataBoard& board, const log::v1::Note& note) {
  const Subject subject{Subject::Type::kSeat, static_cast<int>(note.seat())};
  Holdings holdings{1, note.public_() ? std::ssize(note.key()) + std::ssize(note.value()) : 0};
  for (auto each = board.From(subject); each != board.entries().end(); ++each) {
    const auto& [about, key, scope, actor] = each->first;
    if (about != subject) break;
    const bool is_public = scope == Audience::Scope::kEveryone;
    if (key == note.key() && is_public == note.public_()) continue;
    ++holdings.keys;
    if (is_public) holdings.public_bytes += std::ssize(key) + std::ssize(*each->second);
  }
  return holdings;
}

}  // namespace

bool Repeats(const Game& game, const Answered& answered, const v1::Act& act) {
  if (answered.decision == 0 || act.decision() != answered.decision) return false;
  if (act.decline()) return !answered.move;
  const absl::StatusOr<Move> move = MoveOf(game, act);
  return move.ok() && *move == answered.move;
}

std::variant<FreshAnswer, RepeatedAnswer, Refusal> Judge(const Match& match, int seat,
                                                         const v1::Act& act) {
  const Match::Seat& own = match.seats()[seat];
  if (Repeats(match.game(), own.answered, act)) return RepeatedAnswer{};
  if (std::optional<Refusal> refusal = CheckDecision(own, act.decision())) return *refusal;
  return JudgeMove(match, seat, act);
}

std::variant<FreshAnswer, RepeatedAnswer, Refusal> JudgeMove(const Match& match, int seat,
                                                             const v1::Act& act) {
  const Game& game = match.game();
  if (act.decline()) {
    if (match.Allows(seat, std::nullopt)) return FreshAnswer{};
    return Refusal{v1::VERDICT_ILLEGAL, "this game waits for every seat, so none may decline"};
  }
  const absl::StatusOr<Move> move = MoveOf(game, act);
  if (!move.ok()) return Malformed(move.status());
  if (match.Allows(seat, *move)) return FreshAnswer{*move};
  return Refusal{v1::VERDICT_ILLEGAL,
                 fmt::format("{} is not legal now", Quoted(MoveText(game.schema(), *move)))};
}

std::variant<Question, Refusal> Judge(const Match& match, int seat, const v1::Ask& ask) {
  if (std::optional<Refusal> refusal = CheckDecision(match.seats()[seat], ask.decision())) {
    return *refusal;
  }
  const Schema& schema = match.game().schema();
  const absl::StatusOr<int> action = ParseAction(schema, ask.choices().action());
  if (!action.ok()) return Malformed(action.status());
  absl::StatusOr<std::vector<int32_t>> chosen =
      ParseChoices(schema, *action, ValuesOf(ask.choices()));
  if (!chosen.ok()) return Malformed(chosen.status());
  if (chosen->size() == schema.actions[*action].choices.size()) {
    return Refusal{v1::VERDICT_MALFORMED, "no choice is left to make; send the move with act"};
  }
  return Question{*action, *std::move(chosen)};
}

std::optional<Refusal> Judge(const Match& match, const log::v1::Note& note, const Limits& limits) {
  if (note.key().empty()) return Refusal{v1::VERDICT_MALFORMED, "metadata needs a key"};
  if (std::ssize(note.key()) > limits.name_bytes) {
    return OverLimit("the key", limits.name_bytes, "bytes");
  }
  if (std::ssize(note.value()) > limits.metadata_write_bytes) {
    return OverLimit("the value", limits.metadata_write_bytes, "bytes a write");
  }
  const int64_t written = match.seats()[note.seat()].metadata_bytes + Match::CostOf(note);
  if (written > limits.metadata_seat_bytes) {
    return OverLimit("metadata", limits.metadata_seat_bytes, "bytes a seat");
  }
  if (note.value().empty()) return std::nullopt;

  const Holdings holdings = HoldingsWith(match.happenings().metadata, note);
  if (holdings.keys > Limits::kMetadataKeys) {
    return OverLimit("metadata", Limits::kMetadataKeys, "keys a seat");
  }
  const int64_t share = Limits::kPublicMetadataBytes / std::ssize(match.seats());
  if (holdings.public_bytes > share) return OverLimit("public metadata", share, "bytes at a time");
  return std::nullopt;
}

}  // namespace odeon::hosting
