#include "odeon/services/runner/bot_seats.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>
#include <utility>

#include "odeon/bots/controller.h"

namespace odeon::hosting {
namespace {

Seed SeedFor(std::string_view purpose, const Seed& seed) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(seed);
  return DeriveSeed(halves[0], purpose, halves[1]);
}

}  // namespace

BotSeats::BotSeats(const MatchId& id, std::shared_ptr<const Fixture> fixture, const Seed& seed)
    : id_(id), fixture_(std::move(fixture)), lots_(SeedFor("lots among bots", seed)) {
  for (int seat = 0; seat < std::ssize(fixture_->bots); ++seat) {
    if (!fixture_->bots[seat]) continue;
    const Seating seating{.seat = seat, .seed = SeedFor(fmt::format("bot {}", seat), seed)};
    bots_.push_back({seat, fixture_->bots[seat]->make(seating)});
  }
}

BotSeats::~BotSeats() {
  for (const Bot& bot : bots_) {
    if (bot.thinking) bot.thinking->cancelled = true;
  }
}

void BotSeats::Ask(const Match& match, const Timekeeper& times, Instant now, Thoughts& thoughts) {
  std::vector<Bot*> due;
  bool any_thinks = false;
  for (Bot& bot : bots_) {
    const Match::Seat& own = match.seats()[bot.seat];
    const bool is_new = own.decision != bot.asked;
    if (bot.thinking) {
      any_thinks = true;
      // In real time an answer that misses its tick counts for the next.
      if (!times.real_time() && (is_new || !own.prompted)) bot.thinking->cancelled = true;
    } else if (own.prompted && is_new) {
      due.push_back(&bot);
    }
  }
  if (due.empty()) return;
  if (match.game().schema().step_rule == StepRule::kFirstAnswer) {
    if (any_thinks) return;
    due = {due[lots_.Below(due.size())]};
  }

  const auto state = std::make_shared<const State>(match.state());
  for (Bot* bot : due) {
    bot->thinking = ThoughtOf(*bot, match, state);
    bot->asked = bot->thinking->decision;
    bot->thinking->time_left =
        times.real_time() ? times.UntilTick(now) : times.Allowance(bot->seat);
    bot->thinking->bank = times.Bank(bot->seat);
    thoughts.push_back(bot->thinking);
  }
}

std::shared_ptr<Thought> BotSeats::ThoughtOf(const Bot& bot, const Match& match,
                                             std::shared_ptr<const State> state) const {
  const Match::Seat& own = match.seats()[bot.seat];
  // NOLINTNEXTLINE(modernize-make-shared): it cannot name the members.
  return std::shared_ptr<Thought>(new Thought{.match = id_,
                                              .fixture = fixture_,
                                              .bot = bot.controller,
                                              .searches = fixture_->bots[bot.seat]->thinks,
                                              .decision = own.decision,
                                              .state = std::move(state),
                                              .viewer = own.viewer,
                                              .events = own.events});
}

void BotSeats::Finish(const Thought& thought) {
  std::ranges::lower_bound(bots_, thought.seat(), {}, &Bot::seat)->thinking.reset();
}

}  // namespace odeon::hosting
