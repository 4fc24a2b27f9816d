#pragma once

// Judges a seat's commands, changing nothing. What a verdict says depends on the seat's view alone.
// These pass on what the rules throw.

#include <optional>
#include <string>
#include <variant>

#include "odeon/services/runner/limits.h"
#include "odeon/services/runner/match.h"
#include "odeon/v1/play.pb.h"

namespace odeon::hosting {

struct Refusal {
  v1::Verdict verdict;
  std::string message;
};

// A new answer, in the seat's own terms. No move is a decline.
struct FreshAnswer {
  std::optional<Move> move;
};

// The seat's latest answer, sent again.
struct RepeatedAnswer {};

std::variant<FreshAnswer, RepeatedAnswer, Refusal> Judge(const Match& match, int seat,
                                                         const v1::Act& act);

// Whatever its decision number.
std::variant<FreshAnswer, RepeatedAnswer, Refusal> JudgeMove(const Match& match, int seat,
                                                             const v1::Act& act);

bool Repeats(const Game& game, const Answered& answered, const v1::Act& act);

// The choice that is asked about, after those that are given.
struct Question {
  int action = 0;
  std::vector<int32_t> chosen;
};

std::variant<Question, Refusal> Judge(const Match& match, int seat, const v1::Ask& ask);

std::optional<Refusal> Judge(const Match& match, const log::v1::Note& note, const Limits& limits);

}  // namespace odeon::hosting
