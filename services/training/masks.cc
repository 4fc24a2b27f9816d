#include "odeon/services/training/masks.h"

#include <algorithm>
#include <string>
#include <vector>

namespace odeon::training {
namespace {

using tensors::Digit;

void Set(char* mask, uint64_t action) {
  mask[action / 8] = static_cast<char>(mask[action / 8] | 1 << (action % 8));
}

// Of each choice, with 0 for the digits that are still to be picked.
std::vector<int32_t> ValuesOf(const Plan& plan, std::span<const int32_t> picks) {
  std::vector<int32_t> values;
  for (const FieldSchema& choice : plan.schema().actions[picks[0]].choices) {
    values.push_back(static_cast<int32_t>(choice.domain.min));
  }
  for (size_t i = 1; i < picks.size(); ++i) {
    const Digit& digit = plan.digits[picks[0]][i - 1];
    values[digit.choice] = static_cast<int32_t>(values[digit.choice] + picks[i] * digit.weight);
  }
  return values;
}

void WriteDigits(const Plan& plan, const Episode& episode, int seat, std::span<const int32_t> picks,
                 char* mask) {
  const Digit& digit = plan.digits[picks[0]][picks.size() - 1];
  const std::vector<int32_t> values = ValuesOf(plan, picks);
  const int64_t least = values[digit.choice];
  const int64_t most = least + digit.weight * digit.size - 1;
  const std::span<const int32_t> chosen = std::span(values).first(digit.choice);
  for (const ValueRun run : episode.seat(seat).viewer.Options(episode.state(), picks[0], chosen)) {
    if (run.last < least || run.first > most) continue;
    const int64_t first = (std::max<int64_t>(run.first, least) - least) / digit.weight;
    const int64_t last = (std::min<int64_t>(run.last, most) - least) / digit.weight;
    for (int64_t pick = first; pick <= last; ++pick) Set(mask, pick);
  }
}

}  // namespace

void WriteMask(const Plan& plan, const Episode& episode, int seat, std::span<const int32_t> picks,
               char* mask) {
  if (!picks.empty()) return WriteDigits(plan, episode, seat, picks, mask);
  if (plan.layout.has_decline()) Set(mask, plan.layout.decline());
  if (plan.layout.picks() > 0) {
    for (int action = 0; action < std::ssize(plan.schema().actions); ++action) {
      if (plan.game().IsAvailable(episode.state(), seat, action)) Set(mask, action);
    }
    return;
  }
  // Kept between calls for its memory alone.
  thread_local std::vector<Move> moves;
  episode.seat(seat).viewer.LegalMoves(episode.state(), moves);
  for (const Move move : moves) Set(mask, move.index);
}

bool AllowsPick(const Plan& plan, const Episode& episode, int seat, std::span<const int32_t> picks,
                int32_t pick) {
  std::string mask(plan.mask_bytes(), '\0');
  WriteMask(plan, episode, seat, picks, mask.data());
  return (mask[pick / 8] >> (pick % 8) & 1) != 0;
}

std::optional<Move> MoveOfPicks(const Plan& plan, std::span<const int32_t> picks) {
  if (picks.size() <= plan.digits[picks[0]].size()) return std::nullopt;
  return plan.schema().actions[picks[0]].Encode(ValuesOf(plan, picks));
}

}  // namespace odeon::training
