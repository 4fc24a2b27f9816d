#include "odeon/games/arcade/play/course.h"

#include <absl/container/inlined_vector.h>

#include "odeon/games/arcade/play/evaluate.h"
#include "odeon/games/arcade/play/physics.h"
#include "odeon/games/arcade/play/spawn.h"
#include "odeon/games/arcade/play/trigger.h"

namespace odeon::arcade {
namespace {

Play PlayOf(const Setup& setup, Impact& impact) {
  thread_local Scratch scratch;
  scratch.finder.Forget();
  return {{setup, impact}, scratch};
}

// Starts afresh all that is reset at least as often as that.
void Renew(Play& play, Reset occasion) {
  Stage& stage = play.stage;
  const Blueprint& game = stage.game();
  for (int counter = 0; counter < std::ssize(game.counters); ++counter) {
    if (game.counters[counter].reset < occasion) continue;
    for (int seat = 0; seat < game.seats; ++seat) {
      stage.SetCounter(counter, seat, game.counters[counter].start);
    }
  }
  Kinds kinds = 0;
  for (int kind = 0; kind < std::ssize(game.sorts); ++kind) {
    if (game.sorts[kind].reset >= occasion) kinds |= Bit(kind);
  }
  stage.ForEach(kinds, [&](Thing object) { stage.Destroy(object); });
  ForEachBit(kinds, [&](int kind) { PlaceKind(play, kind); });
}

// Each cycle adds its share of the rate in such a way that a second's shares add up exactly.
void RunMeters(Stage& stage) {
  const Blueprint& game = stage.game();
  for (int counter = 0; counter < std::ssize(game.counters); ++counter) {
    const Counter& meter = game.counters[counter];
    if (meter.rate == 0) continue;
    const int part = stage.cycle() % game.cycles;
    const Fixed share =
        Scaled(meter.rate, part + 1, game.cycles) - Scaled(meter.rate, part, game.cycles);
    for (int seat = 0; seat < (meter.per_seat ? game.seats : 1); ++seat) {
      stage.SetCounter(counter, seat, stage.CounterOf(counter, seat) + share);
    }
  }
}

// A bit for each seat that plays on.
uint64_t Playing(const Stage& stage) {
  uint64_t seats = 0;
  for (const Actor actor : stage.setup().seats) {
    if (stage.impact().Get(stage.setup().outcome, actor) == Outcome::kPlaying)
      seats |= Bit(actor.index());
  }
  return seats;
}

uint64_t SeatsWhere(Play& play, const Quantity& condition, uint64_t among) {
  uint64_t seats = 0;
  ForEachBit(condition.empty() ? 0 : among, [&](int seat) {
    if (Evaluate(play, condition, {.seat = seat}) != 0) seats |= Bit(seat);
  });
  return seats;
}

void Judge(Play& play, uint64_t playing) {
  Stage& stage = play.stage;
  const Blueprint& game = stage.game();
  uint64_t winners = SeatsWhere(play, game.win, playing);
  uint64_t losers = winners == 0 ? SeatsWhere(play, game.lose, playing) : playing & ~winners;
  ForEachBit(game.has_lives ? playing & ~winners : 0, [&](int seat) {
    if (stage.CounterOf(Blueprint::kLives, seat) == 0) losers |= Bit(seat);
  });
  const bool is_contest = game.seats > 1 && !game.returns_score;
  if (is_contest && std::has_single_bit(playing & ~losers)) winners = playing & ~losers;
  const bool is_draw = is_contest && (winners == playing || losers == playing);
  ForEachBit(winners | losers, [&](int seat) {
    const Setup& setup = stage.setup();
    const Actor actor = Actor::InSeat(seat);
    const bool won = (winners & Bit(seat)) != 0;
    stage.impact().Set(setup.outcome, actor, won ? Outcome::kWon : Outcome::kLost);
    stage.impact().Set(setup.keys, actor, 0);
    if (setup.pointer) stage.impact().Set(setup.pointer->pointing, actor, false);
    if (!game.returns_score && !is_draw) stage.impact().Reward(actor, won ? 1 : -1);
  });
}

void RunCycle(Play& play, uint64_t playing) {
  thread_local Physics physics;
  Stage& stage = play.stage;
  const Blueprint& game = stage.game();
  stage.Charge(std::ssize(game.sorts) + std::ssize(game.counters));
  const Fixed level = stage.CounterOf(Blueprint::kLevel, 0);
  absl::InlinedVector<Fixed, 4> lives;
  for (int seat = 0; game.has_lives && seat < game.seats; ++seat) {
    lives.push_back(stage.CounterOf(Blueprint::kLives, seat));
  }

  play.scratch.firings.clear();
  physics.Run(play);
  RunMeters(stage);
  SenseTriggers(play);
  stage.impact().Add(stage.setup().cycle, 1);
  Fire(play);

  if (SeatsWhere(play, game.next_level, playing) != 0) {
    stage.SetCounter(Blueprint::kLevel, 0, stage.CounterOf(Blueprint::kLevel, 0) + kOne);
  }
  Judge(play, playing);
  if (Playing(stage) == 0) return;
  if (stage.CounterOf(Blueprint::kLevel, 0) != level) return Renew(play, Reset::kLevel);
  for (int seat = 0; seat < std::ssize(lives); ++seat) {
    if (stage.CounterOf(Blueprint::kLives, seat) < lives[seat]) return Renew(play, Reset::kLife);
  }
}

using Scores = absl::InlinedVector<Fixed, 4>;

Scores ScoresOf(const Stage& stage) {
  Scores scores;
  for (int seat = 0; stage.game().returns_score && seat < stage.game().seats; ++seat) {
    scores.push_back(stage.CounterOf(Blueprint::kScore, seat) / kOne);
  }
  return scores;
}

void RewardSince(const Stage& stage, const Scores& before) {
  const Scores now = ScoresOf(stage);
  for (int seat = 0; seat < std::ssize(now); ++seat) {
    stage.impact().Reward(Actor::InSeat(seat), static_cast<int32_t>(now[seat] - before[seat]));
  }
}

}  // namespace

void Begin(const Setup& setup, Impact& impact) {
  Play play = PlayOf(setup, impact);
  Renew(play, Reset::kNever);
  RewardSince(play.stage, Scores(setup.game.seats));
}

void PlayFrame(const Setup& setup, Impact& impact) {
  Play play = PlayOf(setup, impact);
  const Scores before = ScoresOf(play.stage);
  for (int cycle = 0; cycle < setup.game.cycles / setup.game.frames; ++cycle) {
    if (const uint64_t playing = Playing(play.stage)) RunCycle(play, playing);
  }
  RewardSince(play.stage, before);
  ForEachBit(play.sounds, [&](int sound) { impact.Emit(*setup.sound, kEveryone, sound); });
}

}  // namespace odeon::arcade
