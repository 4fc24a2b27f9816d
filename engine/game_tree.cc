#include "odeon/engine/game_tree.h"

#include <vector>

namespace odeon {
namespace {

using Offers = std::vector<std::vector<SeatMove>>;

Offers OffersIn(const Game& game, const State& state) {
  Offers offers;
  thread_local std::vector<Move> moves;  // Kept between calls for its memory alone.
  for (int seat = 0; seat < game.schema().seats(); ++seat) {
    game.LegalMoves(state, seat, moves);
    if (moves.empty()) continue;
    std::vector<SeatMove>& offer = offers.emplace_back();
    offer.reserve(moves.size());
    for (const Move move : moves) offer.push_back({seat, move});
  }
  return offers;
}

// The number of ways in which the seats can answer.
uint64_t WaysOf(const Game& game, const Offers& offers) {
  const bool first_answer = game.schema().step_rule == StepRule::kFirstAnswer;
  uint64_t ways = offers.empty() ? 0 : 1;
  for (const auto& offer : offers) ways = first_answer ? ways + offer.size() : ways * offer.size();
  return ways;
}

// Visits the branches of one node of the tree. It borrows all that it is given.
class Brancher {
 public:
  // Without `observed`, the branches' happenings are empty.
  Brancher(const Game& game, const State& from, const BranchVisitor& visit, bool observed)
      : game_(game), from_(from), visit_(visit), observed_(observed) {}

  void Start() {
    EachOutcome({}, [&](Chance& chance, Happenings* happenings) {
      game_.Start(state_, chance, happenings);
    });
  }

  void Step() {
    if (const auto request = Game::AwaitedWorld(from_)) {
      if (game_.PhaseOf(from_) != Phase::kAwaitingWorld) return;
      FastChance fixed(0);
      const std::shared_ptr<const World> world = game_.MakeWorld(*request, fixed);
      EachOutcome({}, [&](Chance& chance, Happenings* happenings) {
        game_.EnterWorld(state_, world, chance, happenings);
      });
      return;
    }
    const Offers offers = OffersIn(game_, from_);
    if (offers.empty()) return;
    ways_ = static_cast<double>(WaysOf(game_, offers));
    if (game_.schema().step_rule == StepRule::kFirstAnswer) {
      EachFirstAnswer(offers);
    } else {
      EachCombination(offers);
    }
  }

 private:
  // `play(chance, happenings)` is run once for each outcome of chance, on a fresh copy.
  template <class Play>
  void EachOutcome(std::span<const SeatMove> moves, const Play& play) {
    EnumeratingChance chance;
    do {
      state_ = from_;
      Happenings happenings;
      play(chance, observed_ ? &happenings : nullptr);
      visit_({state_, happenings, moves, 1 / ways_ / chance.odds()});
    } while (chance.NextOutcome());
  }

  void EachOutcomeOf(std::span<SeatMove> moves) {
    EachOutcome(moves, [&](Chance& chance, Happenings* happenings) {
      game_.Step(state_, moves, chance, happenings);
    });
  }

  void EachFirstAnswer(const Offers& offers) {
    for (const auto& offer : offers) {
      for (SeatMove move : offer) EachOutcomeOf({&move, 1});
    }
    EachOutcomeOf({});
  }

  void EachCombination(const Offers& offers) {
    std::vector<size_t> picks(offers.size());
    std::vector<SeatMove> moves(offers.size());
    for (size_t carry = 0; carry < offers.size();) {
      for (size_t i = 0; i < offers.size(); ++i) moves[i] = offers[i][picks[i]];
      EachOutcomeOf(moves);
      for (carry = 0; carry < offers.size() && ++picks[carry] == offers[carry].size(); ++carry) {
        picks[carry] = 0;
      }
    }
  }

  const Game& game_;
  const State& from_;
  const BranchVisitor& visit_;
  bool observed_;
  double ways_ = 1;
  State state_;
};

}  // namespace

void ForEachStart(const Game& game, const BranchVisitor& visit) {
  Brancher(game, {}, visit, /*observed=*/true).Start();
}

void ForEachStep(const Game& game, const State& state, const BranchVisitor& visit) {
  Brancher(game, state, visit, /*observed=*/true).Step();
}

uint64_t Perft(const Game& game, int depth, const std::function<void(uint64_t)>& progress) {
  constexpr uint64_t kVisitsPerReport = 1U << 16U;
  uint64_t nodes = 0;
  uint64_t visits = 0;
  const BranchVisitor descend = [&](const Branch& branch) {
    if (progress && ++visits % kVisitsPerReport == 0) progress(nodes);
    const State& state = branch.state;
    if (state.steps() == depth) {
      ++nodes;
    } else if (state.steps() == depth - 1 && !game.rules().has_chance &&
               !Game::AwaitedWorld(state)) {
      nodes += WaysOf(game, OffersIn(game, state));
    } else {
      Brancher(game, state, descend, /*observed=*/false).Step();
    }
  };
  ForEachStart(game, descend);
  return nodes;
}

}  // namespace odeon
