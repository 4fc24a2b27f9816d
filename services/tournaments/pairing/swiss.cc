#include "odeon/services/tournaments/pairing/swiss.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "odeon/services/tournaments/pairing/later_rounds.h"
#include "odeon/services/tournaments/pairing/matching/matching.h"

namespace odeon::pairing {
namespace {

// How many of the best pairings are tried for one that leaves the later rounds possible.
constexpr int kPairingsTried = 24;

using Matching = std::vector<Edge>;

// Sums of scores differ in their last bits by the order in which they were added.
bool Level(double a, double b) {
  return a == b || std::abs(a - b) <= 1e-9 + 1e-12 * std::min(std::abs(a), std::abs(b));
}

// The players by their places, from the top. In an odd field, to meet one more place is the bye.
class Field {
 public:
  explicit Field(std::span<const SwissPlayer> players)
      : players_(players), size_(std::ssize(players)), meetings_(size_ * size_) {
    Rank();
    std::vector<int> places(size_);
    for (int place = 0; place < size_; ++place) places[numbers_[place]] = place;
    for (int place = 0; place < size_; ++place) {
      for (const int opponent : at(place).opponents) {
        if (opponent < 0 || opponent >= size_) continue;
        uint8_t& meetings = meetings_[place * size_ + places[opponent]];
        if (meetings < std::numeric_limits<uint8_t>::max()) ++meetings;
      }
    }
    QueueForBye();
    PairByHalves();
  }

  int nodes() const { return size_ + size_ % 2; }

  // Each criterion is scaled past the most that those after it can add up to in a round.
  Edge EdgeOf(int a, int b) const {
    const bool bye = b == size_;
    const int lead_a = at(a).first_seat_lead;
    const int lead_b = bye ? 0 : at(b).first_seat_lead;
    const int shared_lead = std::max(std::min(lead_a, lead_b), -std::max(lead_a, lead_b));
    const int64_t gap = bye ? 0 : groups_[b] - groups_[a];
    const int64_t shift_a = bye ? 0 : b - partners_[a];
    const int64_t shift_b = bye ? 0 : a - partners_[b];
    const int64_t n = nodes();

    Cost cost = bye ? 0 : meetings(a, b);
    cost = cost * n + (bye ? bye_turns_[a] : 0);
    cost = cost * n + (shared_lead >= 2 ? 1 : 0);
    cost = cost * (n * n * n) + gap * gap;
    cost = cost * n + (shared_lead >= 1 ? 1 : 0);
    cost = cost * (n * n * n) + shift_a * shift_a + shift_b * shift_b;
    return {a, b, cost};
  }

  // It is not a repeat, nor a bye out of turn.
  bool Fresh(int a, int b) const {
    return b == size_ ? at(a).free_rounds == fewest_free_rounds_ : meetings(a, b) == 0;
  }

  SwissRound RoundOf(Matching matching) const {
    std::ranges::sort(matching, {}, &Edge::a);
    SwissRound round;
    for (const auto& [a, b, cost] : matching) {
      if (b == size_) {
        round.bye = numbers_[a];
        continue;
      }
      if (meetings(a, b) > 0) ++round.repeats;
      Table table = {numbers_[a], numbers_[b]};
      if (!HigherSitsFirst(at(a), at(b), std::ssize(round.tables))) std::swap(table[0], table[1]);
      round.tables.push_back(std::move(table));
    }
    return round;
  }

 private:
  const SwissPlayer& at(int place) const { return players_[numbers_[place]]; }
  int meetings(int a, int b) const { return meetings_[a * size_ + b]; }

  static bool HigherSitsFirst(const SwissPlayer& higher, const SwissPlayer& lower, int board) {
    if (higher.first_seat_lead != lower.first_seat_lead) {
      return higher.first_seat_lead < lower.first_seat_lead;
    }
    if (!higher.opponents.empty()) return !higher.was_first;
    return lower.opponents.empty() ? board % 2 == 0 : lower.was_first;
  }

  void Rank() {
    const auto points = [&](int number) {
      const double value = players_[number].points;
      return std::isnan(value) ? -std::numeric_limits<double>::infinity() : value;
    };
    numbers_.resize(size_);
    std::iota(numbers_.begin(), numbers_.end(), 0);
    std::ranges::sort(numbers_, std::ranges::greater(), points);
    for (int begin = 0, end = 0, group = 0; begin < size_; begin = end, ++group) {
      while (end < size_ && Level(points(numbers_[begin]), points(numbers_[end]))) ++end;
      std::sort(numbers_.begin() + begin, numbers_.begin() + end);
      groups_.resize(end, group);
    }
  }

  void QueueForBye() {
    std::vector<int> queue(size_);
    std::iota(queue.rbegin(), queue.rend(), 0);
    std::ranges::stable_sort(queue, {}, [&](int place) { return at(place).free_rounds; });
    fewest_free_rounds_ = at(queue[0]).free_rounds;
    bye_turns_.resize(size_);
    for (int turn = 0; turn < size_; ++turn) bye_turns_[queue[turn]] = turn;
  }

  // The pairing if nobody had met and seats did not matter.
  void PairByHalves() {
    partners_.assign(size_, size_);
    const auto pair = [&](int a, int b) { partners_[a] = b, partners_[b] = a; };
    std::vector<int> waiting;
    for (int place = 0; place < size_; ++place) {
      if (size_ % 2 == 0 || bye_turns_[place] != 0) waiting.push_back(place);
      if (waiting.size() == 2 && groups_[waiting[0]] != groups_[waiting[1]]) {
        pair(waiting[0], waiting[1]);
        waiting.clear();
      }
      if (place + 1 < size_ && groups_[place + 1] == groups_[place]) continue;
      const int half = std::ssize(waiting) / 2;
      for (int i = 0; i < half; ++i) pair(waiting[i], waiting[half + i]);
      waiting.erase(waiting.begin(), waiting.begin() + 2 * half);
    }
  }

  std::span<const SwissPlayer> players_;
  int size_;
  std::vector<uint8_t> meetings_;
  int fewest_free_rounds_ = 0;
  // These go by place.
  std::vector<int> numbers_;
  std::vector<int> groups_;
  std::vector<int> bye_turns_;
  std::vector<int> partners_;
};

Cost CostOf(const Matching& matching) {
  Cost sum = 0;
  for (const Edge& edge : matching) sum += edge.cost;
  return sum;
}

// Gives the perfect matchings from the cheapest on, by Lawler's method.
class MatchingsByCost {
 public:
  MatchingsByCost(int nodes, Matching edges) : nodes_(nodes) { Add(std::move(edges)); }

  std::optional<Matching> Next() {
    // What is left of the latest part splits by the first edge of its best that a matching lacks.
    for (const Edge& edge : latest_.best) {
      const auto same = [&](const Edge& other) { return other.a == edge.a && other.b == edge.b; };
      std::vector<Edge> without = latest_.edges;
      std::erase_if(without, same);
      Add(std::move(without));
      std::erase_if(latest_.edges, [&](const Edge& other) {
        return (other.a == edge.a || other.b == edge.a) && !same(other);
      });
    }
    if (parts_.empty()) return std::nullopt;
    latest_ = std::move(parts_.extract(parts_.begin()).mapped());
    return latest_.best;
  }

 private:
  struct Part {
    std::vector<Edge> edges;
    Matching best;
  };

  void Add(std::vector<Edge> edges) {
    std::optional<Matching> best = CheapestMatching(nodes_, edges);
    if (!best) return;
    const Cost cost = CostOf(*best);
    parts_.emplace(cost, Part{std::move(edges), std::move(*best)});
    if (parts_.size() > kPairingsTried) parts_.erase(std::prev(parts_.end()));
  }

  int nodes_;
  Part latest_;
  std::multimap<Cost, Part> parts_;
};

void Flip(Unmet& unmet, const std::vector<Edge>& edges) {
  for (const Edge& edge : edges) {
    unmet[edge.a] ^= uint64_t{1} << edge.b;
    unmet[edge.b] ^= uint64_t{1} << edge.a;
  }
}

// A pairing after which the later rounds need no repeat, where that is in doubt and one is found.
std::optional<Matching> LookAhead(const Field& field, std::vector<Edge> edges, int rounds_after) {
  std::erase_if(edges, [&](const Edge& edge) { return !field.Fresh(edge.a, edge.b); });
  Unmet unmet(field.nodes());
  Flip(unmet, edges);
  int choices = field.nodes();
  for (const uint64_t others : unmet) choices = std::min(choices, std::popcount(others));
  rounds_after = std::min(rounds_after, choices - 1);
  // By Dirac's theorem a round can be paired while each may still meet half of the field.
  if (rounds_after <= 0 || choices - rounds_after >= field.nodes() / 2) return std::nullopt;

  MatchingsByCost matchings(field.nodes(), std::move(edges));
  for (int tried = 0; tried < kPairingsTried; ++tried) {
    std::optional<Matching> matching = matchings.Next();
    if (!matching) return std::nullopt;
    Unmet after = unmet;
    Flip(after, *matching);
    if (FindLaterRounds(after, rounds_after)) return matching;
  }

  std::optional<Matching> best;
  for (const Pairs& pairs :
       FindLaterRounds(unmet, rounds_after + 1).value_or(std::vector<Pairs>())) {
    Matching matching;
    for (const auto& [a, b] : pairs)
      matching.push_back(field.EdgeOf(std::min(a, b), std::max(a, b)));
    if (!best || CostOf(matching) < CostOf(*best)) best = std::move(matching);
  }
  return best;
}

}  // namespace

SwissRound PairSwiss(std::span<const SwissPlayer> players, int rounds_after) {
  if (players.empty()) return {};
  const Field field(players);
  std::vector<Edge> edges;
  edges.reserve(field.nodes() * (field.nodes() - 1) / 2);
  for (int a = 0; a < field.nodes(); ++a) {
    for (int b = a + 1; b < field.nodes(); ++b) edges.push_back(field.EdgeOf(a, b));
  }
  std::optional<Matching> matching;
  if (field.nodes() <= kMostUnmet) matching = LookAhead(field, edges, rounds_after);
  if (!matching) matching = CheapestMatching(field.nodes(), edges);
  return field.RoundOf(std::move(*matching));
}

}  // namespace odeon::pairing
