#include "odeon/services/tournaments/ratings/evidence.h"

#include <algorithm>

namespace odeon::ratings {
namespace {

bool Counts(const Meeting& meeting) { return meeting.games > 0 && meeting.first != meeting.second; }

}  // namespace

void Evidence::Add(std::span<const Meeting> observation) {
  std::pair<int, int> players;
  double games = 0;
  double score = 0;
  for (const Meeting& meeting : observation) {
    if (!Counts(meeting)) continue;
    const std::pair<int, int> these = std::minmax(meeting.first, meeting.second);
    if (games > 0 && these != players) return AddCircle(observation);
    players = these;
    const auto played = static_cast<double>(meeting.games);
    games += played;
    score += meeting.first == players.first ? meeting.score : played - meeting.score;
  }
  if (games == 0) return;
  Duel& duel = duels_[players];
  ++duel.observations;
  duel.games += games;
  duel.score += score;
  duel.games_squared += games * games;
  duel.games_by_score += games * score;
  duel.score_squared += score * score;
}

void Evidence::AddCircle(std::span<const Meeting> observation) {
  absl::flat_hash_map<int, size_t> places;
  std::vector<int> players;
  for (const Meeting& meeting : observation) {
    if (!Counts(meeting)) continue;
    for (const int player : {meeting.first, meeting.second}) {
      if (places.try_emplace(player).second) players.push_back(player);
    }
  }
  std::ranges::sort(players);
  const size_t size = players.size();
  for (size_t place = 0; place < size; ++place) places[players[place]] = place;

  Circle& circle = circles_[players];
  ++circle.observations;
  circle.scores.resize(size * size);
  circle.products.resize(size * size);
  std::vector<double> margins(size);
  for (const Meeting& meeting : observation) {
    if (!Counts(meeting)) continue;
    const size_t first = places[meeting.first];
    const size_t second = places[meeting.second];
    const auto games = static_cast<double>(meeting.games);
    circle.scores[first * size + second] += meeting.score;
    circle.scores[second * size + first] += games - meeting.score;
    margins[first] += meeting.score - games / 2;
    margins[second] -= meeting.score - games / 2;
  }
  for (size_t row = 0; row < size; ++row) {
    for (size_t column = 0; column < size; ++column) {
      circle.products[row * size + column] += margins[row] * margins[column];
    }
  }
}

}  // namespace odeon::ratings
