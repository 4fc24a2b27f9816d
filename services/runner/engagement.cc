#include "odeon/services/runner/engagement.h"

#include <utility>

namespace odeon::hosting {

void ReportToTournament(const log::v1::Engagement& engagement, const v1::Result& result,
                        const Tidings& tidings, EndedMatch& ended, Batch& batch) {
  log::v1::GameResult game;
  game.set_game(engagement.game());
  game.set_edition(engagement.edition());
  game.set_attempt(engagement.attempt());
  game.set_match_id(ended.record.id.bytes.data(), ended.record.id.bytes.size());
  game.set_aborted(result.end() == v1::END_ABORTED);
  for (const double each : result.returns()) game.add_returns(static_cast<int32_t>(each));
  *game.mutable_forfeited_seats() = result.forfeited_seats();
  *game.mutable_absent_seats() = result.absent_seats();
  ended.tournament = engagement.tournament_id();
  ended.tournament_result = game.SerializeAsString();
  if (!tidings.on_result) return;
  batch.beforehand.emplace_back(
      [&tidings, tournament = ended.tournament, game = std::move(game)]() mutable {
        tidings.on_result(tournament, std::move(game));
      });
}

}  // namespace odeon::hosting
