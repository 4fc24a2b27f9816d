#include "odeon/services/runner/thought.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "odeon/bots/local_turn.h"
#include "odeon/services/runner/rule_failure.h"
#include "odeon/services/runner/seat_times.h"

namespace odeon::hosting {
namespace {

class HostedTurn final : public LocalTurn {
 public:
  HostedTurn(const Thought& thought, const std::atomic<bool>& stopping)
      : LocalTurn(*thought.fixture->game->rules, *thought.state, thought.viewer, thought.events),
        thought_(thought),
        stopping_(stopping) {}

  Micros spent() const { return SteadyNow() - began_; }

  const View& view() const override { return thought_.viewer.view(); }
  std::optional<Micros> time_left() const override { return Left(thought_.time_left); }
  std::optional<Micros> bank() const override { return Left(thought_.bank); }
  Micros increment() const override {
    return Micros(TimesOf(thought_.fixture->start.clock(), thought_.seat()).increment_micros);
  }
  bool cancelled() const override { return thought_.cancelled || stopping_; }

 private:
  std::optional<Micros> Left(std::optional<Micros> time) const {
    if (!time) return std::nullopt;
    return *time - std::min(spent(), *time);
  }

  const Thought& thought_;
  const std::atomic<bool>& stopping_;
  Instant began_ = SteadyNow();
};

}  // namespace

void Thought::Think(const std::atomic<bool>& stopping) {
  HostedTurn turn(*this, stopping);
  if (turn.cancelled()) return;
  Outcome result;
  try {
    result.move = bot->Act(turn);
  } catch (const std::exception& error) {
    result.failure = BotFailure(seat(), error.what());
  } catch (...) {
    result.failure = BotFailure(seat(), "it threw something that is no std::exception");
  }
  // An answer that was cut short is not what the bot would play.
  if (turn.cancelled()) return;
  result.took = turn.spent();
  result.resigns = turn.resigned();
  for (const LocalTurn::Annotation& annotation : turn.annotations()) {
    log::v1::Note& note = result.notes.emplace_back();
    note.set_seat(seat());
    note.set_key(annotation.key);
    note.set_value(annotation.value);
    note.set_public_(annotation.readers == Turn::Readers::kEveryone);
  }
  outcome = std::move(result);
}

}  // namespace odeon::hosting
