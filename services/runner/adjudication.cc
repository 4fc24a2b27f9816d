#include "odeon/services/runner/adjudication.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

namespace odeon::hosting {
namespace {

// "+0.31", or "-M3" for a mate, which is beyond any number.
std::optional<double> ReadScore(absl::string_view text) {
  if (double score = 0; absl::SimpleAtod(text, &score)) {
    return std::isfinite(score) ? std::optional(score) : std::nullopt;
  }
  const bool mated = absl::ConsumePrefix(&text, "-");
  if (!mated) absl::ConsumePrefix(&text, "+");
  if (!absl::ConsumePrefix(&text, "M") || text.empty() ||
      !std::ranges::all_of(text, absl::ascii_isdigit)) {
    return std::nullopt;
  }
  constexpr double kMate = std::numeric_limits<double>::infinity();
  return mated ? -kMate : kMate;
}

std::string Moves(uint32_t count) { return fmt::format("{} move{}", count, count == 1 ? "" : "s"); }

absl::Status CheckNumbers(const log::v1::Adjudication& terms) {
  const auto is_distance = [](double score) { return std::isfinite(score) && score >= 0; };
  if (!is_distance(terms.win_score()) || (terms.win_moves() > 0 && terms.win_score() == 0)) {
    return absl::InvalidArgumentError("adjudication.win_score must be a number above 0");
  }
  if (!is_distance(terms.draw_score())) {
    return absl::InvalidArgumentError("adjudication.draw_score must be a number from 0 up");
  }
  if (terms.win_moves() > 0 && terms.draw_moves() > 0 && terms.draw_score() >= terms.win_score()) {
    return absl::InvalidArgumentError("adjudication.draw_score must be less than its win_score");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteAdjudication(const v1::Adjudication& terms, const Game& game,
                               log::v1::Start& start) {
  log::v1::Adjudication& kept = *start.mutable_adjudication();
  kept.set_win_score(terms.win_score());
  kept.set_win_moves(terms.win_moves());
  kept.set_draw_score(terms.draw_score());
  kept.set_draw_moves(terms.draw_moves());
  kept.set_draw_after(terms.draw_after());
  kept.set_max_moves(terms.max_moves());
  return CheckAdjudication(start, game);
}

absl::Status CheckAdjudication(const log::v1::Start& start, const Game& game) {
  if (!start.has_adjudication()) return absl::OkStatus();
  const Schema& schema = game.schema();
  if (schema.seats() != 2) {
    return absl::InvalidArgumentError(
        fmt::format("adjudication is for two seats, and {} has {}", schema.name, schema.seats()));
  }
  if (schema.teams[0] == schema.teams[1] || game.rules().open_seats) {
    return absl::InvalidArgumentError(
        fmt::format("adjudication is for two opponents, and the seats of {} {}", schema.name,
                    game.rules().open_seats ? "come and go" : "are one team"));
  }
  if (start.clock().tick_micros() != 0) {
    return absl::InvalidArgumentError("a match in real time cannot be adjudicated");
  }
  return CheckNumbers(start.adjudication());
}

void Adjudicator::Hear(const log::v1::Note& note) {
  if (note.key() == "score") seats_[note.seat()].score = ReadScore(note.value());
}

void Adjudicator::Hear(const log::v1::Answer& answer) {
  if (answer.opening()) return;
  Opinion& own = seats_[answer.seat()];
  const std::optional<double> score = std::exchange(own.score, std::nullopt);
  // A late seat's score is not about the move that was played for it.
  const bool scored = score && !answer.late();
  const bool may_draw = ++answers_ > 2 * uint64_t{terms_.draw_after()};
  own.ahead = scored && *score >= terms_.win_score() ? own.ahead + 1 : 0;
  own.behind = scored && *score <= -terms_.win_score() ? own.behind + 1 : 0;
  own.level = scored && may_draw && std::abs(*score) <= terms_.draw_score() ? own.level + 1 : 0;
}

std::optional<log::v1::Ruling> Adjudicator::Ruling() const {
  const auto lasted = [](uint64_t moves, uint32_t needed) { return needed > 0 && moves >= needed; };
  log::v1::Ruling ruling;
  for (const uint32_t seat : {0U, 1U}) {
    if (!lasted(std::min(seats_[seat].ahead, seats_[1 - seat].behind), terms_.win_moves()))
      continue;
    ruling.set_winner(seat);
    ruling.set_reason(fmt::format("seat {} was at least {} ahead for {}", seat, terms_.win_score(),
                                  Moves(terms_.win_moves())));
    return ruling;
  }
  if (lasted(std::min(seats_[0].level, seats_[1].level), terms_.draw_moves())) {
    ruling.set_reason(fmt::format("neither was more than {} ahead for {}", terms_.draw_score(),
                                  Moves(terms_.draw_moves())));
    return ruling;
  }
  if (!lasted(answers_ / 2, terms_.max_moves())) return std::nullopt;
  ruling.set_reason(fmt::format("the limit of {} was reached", Moves(terms_.max_moves())));
  return ruling;
}

}  // namespace odeon::hosting
