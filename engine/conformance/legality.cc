// The checks that the list of moves, the options of each choice and the validator tell one story.

#include <algorithm>
#include <iterator>

#include "odeon/engine/conformance/checks.h"
#include "odeon/engine/move_text.h"

namespace odeon::conformance {
namespace {

// In a game with more indexes, the validator gets the legal ones and this many others.
constexpr uint64_t kMostTried = 256;
// Where moves are too many to list, so many of each action are followed.
constexpr int kMostFollowed = 8;

class MoveChecker {
 public:
  MoveChecker(const Walk& walk, int seat, FastChance& luck)
      : game_(walk.game()),
        schema_(game_.schema()),
        state_(walk.state()),
        viewer_(walk.viewer(seat)),
        seat_(seat),
        luck_(luck) {}

  void Check() {
    std::vector<Move> offered;
    for (int action = 0; action < std::ssize(schema_.actions); ++action) Follow(action, offered);
    if (schema_.flat()) CompareWithList(offered);
    for (const Move move : offered) Validate(move, /*offered=*/true);
    if (!offered.empty()) {
      const Move any = offered[luck_.Below(offered.size())];
      CheckSpelling(any);
      viewer_.OwnMove(any);
      TryNeighbours(any);
    }
    for (uint64_t i = 0; i < std::min(schema_.move_count(), kMostTried); ++i) {
      const bool all = schema_.move_count() <= kMostTried;
      const Move move{all ? i : luck_.Below(std::min<uint64_t>(schema_.move_count(), UINT32_MAX))};
      Validate(move, schema_.flat() ? std::ranges::binary_search(offered, move) : IsOffered(move));
    }
  }

 private:
  void Follow(int action, std::vector<Move>& moves) {
    if (!game_.IsAvailable(state_, seat_, action)) return;
    if (schema_.flat()) {
      std::vector<int32_t> chosen;
      return FollowAll(action, chosen, moves);
    }
    for (int i = 0; i < kMostFollowed; ++i) {
      moves.push_back(CompleteAtRandom(game_, state_, seat_, action, luck_));
    }
  }

  void FollowAll(int action, std::vector<int32_t>& chosen, std::vector<Move>& moves) const {
    const ActionSchema& found = schema_.actions[action];
    if (chosen.size() == found.choices.size()) return moves.push_back(found.Encode(chosen));
    const std::vector<ValueRun> runs = game_.Options(state_, seat_, action, chosen);
    if (runs.empty()) FailAtDeadEnd(schema_, seat_, action, chosen);
    for (const ValueRun run : runs) {
      for (int64_t value = run.first; value <= run.last; ++value) {
        chosen.push_back(static_cast<int32_t>(value));
        FollowAll(action, chosen, moves);
        chosen.pop_back();
      }
    }
  }

  void CompareWithList(const std::vector<Move>& offered) const {
    std::vector<Move> listed;
    game_.LegalMoves(state_, seat_, listed);
    std::ranges::sort(listed);
    if (const auto twice = std::ranges::adjacent_find(listed); twice != listed.end()) {
      Fail("legality", R"(seat {} has "{}" twice among its moves. Offer each value once)", seat_,
           MoveText(schema_, *twice));
    }
    std::vector<Move> odd;
    std::ranges::set_symmetric_difference(listed, offered, std::back_inserter(odd));
    if (!odd.empty()) Disagree(odd[0], "the list of moves");
  }

  bool IsOffered(Move move) const {
    const int action = schema_.ActionOf(move);
    const std::vector<int32_t> values = schema_.actions[action].Decode(move);
    bool offered = game_.IsAvailable(state_, seat_, action);
    for (size_t i = 0; i < values.size() && offered; ++i) {
      const auto holds = [&](ValueRun run) {
        return run.first <= values[i] && values[i] <= run.last;
      };
      offered =
          std::ranges::any_of(game_.Options(state_, seat_, action, {values.data(), i}), holds);
    }
    return offered;
  }

  // A wrong verdict is likeliest next to a legal move.
  void TryNeighbours(Move legal) const {
    const ActionSchema& action = schema_.actions[schema_.ActionOf(legal)];
    for (size_t i = 0; i < action.choices.size(); ++i) {
      for (const int step : {-1, 1}) {
        std::vector<int32_t> values = action.Decode(legal);
        const int64_t value = int64_t{values[i]} + step;
        if (value < action.choices[i].domain.min || value > action.choices[i].domain.max) continue;
        values[i] = static_cast<int32_t>(value);
        Validate(action.Encode(values), IsOffered(action.Encode(values)));
      }
    }
  }

  void Validate(Move move, bool offered) const {
    if (game_.IsLegal(state_, seat_, move) != offered) Disagree(move, "the validator");
  }

  [[noreturn]] void Disagree(Move move, std::string_view other) const {
    Fail(
        "legality",
        R"(the options and {} disagree on "{}" for seat {}. Does a rule read more than the state?)",
        other, MoveText(schema_, move), seat_);
  }

  void CheckSpelling(Move move) const {
    const std::string text = MoveText(schema_, move);
    const absl::StatusOr<Move> read = ParseMove(schema_, text);
    if (read.ok() && *read == move) return;
    Fail("spelling", R"(move {} is written "{}", which is not read back as that move)", move.index,
         text);
  }

  const Game& game_;
  const Schema& schema_;
  const State& state_;
  const Viewer& viewer_;
  int seat_;
  FastChance& luck_;
};

}  // namespace

void CheckMoves(const Walk& walk, FastChance& luck) {
  for (int seat = 0; seat < walk.game().schema().seats(); ++seat) {
    MoveChecker(walk, seat, luck).Check();
  }
}

std::vector<std::string> OfferTo(const Viewer& viewer, const Game& game, const State& state,
                                 int seat) {
  const Schema& schema = game.schema();
  std::vector<std::string> offer;
  std::vector<Move> moves;
  if (schema.flat()) game.LegalMoves(state, seat, moves);
  offer.reserve(moves.size());
  for (const Move move : moves) offer.push_back(MoveText(schema, viewer.OwnMove(move)));
  for (int action = 0; !schema.flat() && action < std::ssize(schema.actions); ++action) {
    if (!game.IsAvailable(state, seat, action)) continue;
    std::string& text = offer.emplace_back(schema.actions[action].name);
    std::vector<ValueRun> runs = viewer.who() == seat ? viewer.Options(state, action, {})
                                                      : game.Options(state, seat, action, {});
    for (const ValueRun run : runs) text += fmt::format(" {}..{}", run.first, run.last);
  }
  return offer;
}

std::optional<std::string> Difference(std::vector<std::string> first,
                                      std::vector<std::string> then) {
  std::ranges::sort(first);
  std::ranges::sort(then);
  const auto [one, other] = std::ranges::mismatch(first, then);
  if (one == first.end() && other == then.end()) return std::nullopt;
  if (other == then.end() || (one != first.end() && *one < *other)) {
    return fmt::format(R"(can play "{}", and then cannot)", *one);
  }
  return fmt::format(R"(cannot play "{}", and then can)", *other);
}

}  // namespace odeon::conformance
