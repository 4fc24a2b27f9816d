#include "odeon/cli/results/result_sums.h"

#include <array>

namespace odeon::cli {

int ResultSums::NumberOf(std::string_view name) {
  const auto [entry, added] = numbers_.try_emplace(absl::string_view(name.data(), name.size()),
                                                   static_cast<int>(players_.size()));
  if (added) players_.push_back({.name = std::string(name)});
  return entry->second;
}

void ResultSums::Add(const ListedGame& game) {
  const GameResult& result = game.result;
  if (game.white.empty() || game.black.empty()) {
    const int player = NumberOf(game.white.empty() ? game.black : game.white);
    players_[player].points += game.white.empty() ? result.black : result.white;
    return;
  }
  const int white = NumberOf(game.white);
  const int black = NumberOf(game.black);
  ++players_[white].games;
  ++players_[black].games;
  players_[white].points += result.white;
  players_[black].points += result.black;
  const ratings::Meeting meeting{white, black, 1, result.white};
  if (result.forfeit) {
    forfeits_.Add(white, black, result.white);
    forfeits_.Add(black, white, result.black);
  } else if (paired_) {
    Pair(meeting);
  } else {
    evidence_.Add({&meeting, 1});
  }
}

void ResultSums::Pair(const ratings::Meeting& game) {
  const auto earlier = waiting_.find(std::pair(game.second, game.first));
  if (earlier == waiting_.end()) {
    waiting_[{game.first, game.second}].scores.push_back(game.score);
    ++unpaired_;
    return;
  }
  Waiting& waiting = earlier->second;
  evidence_.Add(std::array{
      game, ratings::Meeting{game.second, game.first, 1, waiting.scores[waiting.taken]}});
  --unpaired_;
  if (++waiting.taken == waiting.scores.size()) waiting_.erase(earlier);
}

std::vector<RatedPlayer> ResultSums::Rate(double prior) && {
  for (const auto& [sides, waiting] : waiting_) {
    for (const double score : std::span(waiting.scores).subspan(waiting.taken)) {
      evidence_.Add(std::array{ratings::Meeting{sides.first, sides.second, 1, score}});
    }
  }
  ratings::CrossTable table = std::move(forfeits_);
  for (const auto& [sides, duel] : evidence_.duels()) {
    const auto games = static_cast<int64_t>(duel.games);
    table.Add(sides.first, sides.second, {games, duel.score});
    table.Add(sides.second, sides.first, {games, duel.games - duel.score});
  }
  std::vector<double> points;
  points.reserve(players_.size());
  for (const RatedPlayer& player : players_) points.push_back(player.points);
  const auto count = static_cast<int>(players_.size());
  const std::vector<ratings::Rating> ratings = ratings::Rate(evidence_, count, prior);
  for (int number = 0; number < count; ++number) {
    players_[number].buchholz = table.Buchholz(number, points);
    players_[number].sonneborn_berger = table.SonnebornBerger(number, points);
    players_[number].rating = ratings[number];
  }
  return std::move(players_);
}

}  // namespace odeon::cli
