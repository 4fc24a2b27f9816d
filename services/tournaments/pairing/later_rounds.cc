#include "odeon/services/tournaments/pairing/later_rounds.h"

#include <bit>

#include "odeon/worlds/random.h"

namespace odeon::pairing {
namespace {

// A search that is lost deep down seldom recovers, so several short ones beat a long one.
constexpr int kAttempts = 8;
constexpr int kStepsOfAnAttempt = 10'000;

uint64_t Bit(int player) { return uint64_t{1} << player; }

class Search {
 public:
  Search(Unmet unmet, int attempt) : unmet_(std::move(unmet)), random_(attempt) {}

  // Pairs those who are `waiting` in this round, and then everybody in `rounds` more.
  bool Pair(uint64_t waiting, int rounds) {
    if (waiting == 0) {
      return rounds == 0 || Pair(~uint64_t{0} >> (kMostUnmet - unmet_.size()), rounds - 1);
    }
    ++steps_;
    const int player = HardestToPair(waiting);
    const int start = random_.Below(kMostUnmet);
    for (uint64_t rest = std::rotr(unmet_[player] & waiting, start); rest != 0 && !gave_up();
         rest &= rest - 1) {
      const int other = (std::countr_zero(rest) + start) % kMostUnmet;
      Flip(player, other);
      pairs_.emplace_back(player, other);
      if (Pair(waiting ^ Bit(player) ^ Bit(other), rounds)) return true;
      pairs_.pop_back();
      Flip(player, other);
    }
    return false;
  }

  bool gave_up() const { return steps_ > kStepsOfAnAttempt; }

  std::vector<Pairs> Rounds() const {
    const int tables = std::ssize(unmet_) / 2;
    std::vector<Pairs> rounds;
    for (auto at = pairs_.begin(); at != pairs_.end(); at += tables) {
      rounds.emplace_back(at, at + tables);
    }
    return rounds;
  }

 private:
  int HardestToPair(uint64_t waiting) const {
    int hardest = 0;
    int fewest = kMostUnmet;
    for (uint64_t rest = waiting; rest != 0; rest &= rest - 1) {
      const int player = std::countr_zero(rest);
      if (const int choices = std::popcount(unmet_[player] & waiting); choices < fewest) {
        hardest = player;
        fewest = choices;
      }
    }
    return hardest;
  }

  void Flip(int a, int b) {
    unmet_[a] ^= Bit(b);
    unmet_[b] ^= Bit(a);
  }

  Unmet unmet_;
  Random random_;
  Pairs pairs_;
  int steps_ = 0;
};

}  // namespace

std::optional<std::vector<Pairs>> FindLaterRounds(const Unmet& unmet, int rounds) {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Search search(unmet, attempt);
    if (search.Pair(/*waiting=*/0, rounds)) return search.Rounds();
    if (!search.gave_up()) break;
  }
  return std::nullopt;
}

}  // namespace odeon::pairing
