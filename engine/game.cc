#include "odeon/engine/game.h"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace odeon {
namespace {

// A restored state has already had its draws.
class NoChance final : public Chance {
 public:
  uint32_t Draw(uint64_t /*stream*/, uint32_t /*count*/, uint32_t /*bound*/) override {
    throw RuleError("OnRestore must not draw");
  }
};

Attribute<Actor, Range> ReturnsOf(const Rules& rules) {
  if (!rules.returns) throw RuleError("a game needs actors");
  return *rules.returns;
}

bool HasSteadyViews(const Rules& rules) {
  return rules.world_sources.empty() &&
         std::ranges::none_of(rules.schema.kinds, &KindSchema::pooled) &&
         std::ranges::none_of(rules.layout.columns(),
                              [](const Column& column) { return column.shown != nullptr; });
}

void Perform(const std::vector<Rules::Hook>& hooks, Impact& impact) {
  for (const Rules::Hook& hook : hooks) hook(impact);
}

void ForgetEvents(Happenings* happenings) {
  if (happenings != nullptr) happenings->ForgetEvents();
}

// The pooled beings that a step's moves chose. A row is not enough to know one by: an earlier move
// may destroy it, and another give its row to a new being.
class ChosenBeings {
 public:
  ChosenBeings(const Rules& rules, const State& state, std::span<const SeatMove> moves) {
    for (const SeatMove& each : moves) {
      const ActionSchema& action = rules.schema.actions[rules.schema.ActionOf(each.move)];
      for (size_t i = 0; i < action.choices.size(); ++i) {
        const DomainSchema& domain = action.choices[i].domain;
        if (domain.type != DomainSchema::Type::kLink) continue;
        if (const PoolLayout* pool = rules.layout.PoolOf(domain.kind)) {
          const uint32_t address = pool->id_address + action.Decode(each.move)[i];
          beings_.push_back({each.seat, address, state.cells()[address]});
        }
      }
    }
    std::ranges::sort(beings_, {}, &Being::seat);
  }

  bool AreAlive(const State& state, int seat) const {
    return std::ranges::all_of(
        std::ranges::equal_range(beings_, seat, {}, &Being::seat),
        [&](const Being& being) { return state.cells()[being.id_address] == being.id; });
  }

 private:
  struct Being {
    int seat;
    uint32_t id_address;
    int32_t id;
  };

  std::vector<Being> beings_;
};

const Action& ActionOf(const Rules& rules, Move move) {
  return *rules.actions[rules.schema.ActionOf(move)].action;
}

void ApplyInTurn(const Rules& rules, Impact& impact) {
  const ChosenBeings chosen(rules, impact, impact.moves());
  for (const SeatMove& each : impact.moves()) {
    const Action& action = ActionOf(rules, each.move);
    const Actor me = Actor::InSeat(each.seat);
    if (chosen.AreAlive(impact, each.seat) && action.Allows(impact, me, each.move)) {
      action.Apply(impact, me, each.move);
    } else {
      impact.Emit(EventType<>{Event::kMoveFailed}, Only(me));
    }
  }
}

bool HasValidHeader(const Rules& rules, std::span<const int32_t> cells) {
  const auto in_order = [](std::initializer_list<int64_t> numbers) {
    return std::ranges::is_sorted(numbers);
  };
  return in_order({0, cells[State::kSteps], rules.schema.step_limit}) &&
         in_order({0, cells[State::kAwaitedSource], std::ssize(rules.world_sources)}) &&
         in_order({0, cells[State::kLeft], cells[State::kRight], cells[State::kWorldWidth]}) &&
         in_order({0, cells[State::kTop], cells[State::kBottom], cells[State::kWorldHeight]});
}

}  // namespace

Game::Game(Rules rules)
    : rules_(std::move(rules)),
      returns_(ReturnsOf(rules_)),
      has_steady_views_(HasSteadyViews(rules_)) {}

void Game::Start(State& state, Chance& chance, Happenings* happenings) const {
  state.cells_ = rules_.layout.blank();
  state.world_.reset();
  state.sampled_ = false;
  if (happenings != nullptr) *happenings = {};
  Impact impact(*this, state, chance, happenings);
  Perform(rules_.on_start, impact);
}

bool Game::HasAction(const State& state, int seat) const {
  return std::ranges::any_of(rules_.actions, [&](const Rules::ActionRules& each) {
    return each.action->IsAvailable(state, Actor::InSeat(seat));
  });
}

Phase Game::PhaseOf(const State& state) const {
  const bool has_steps_left = state.steps() < schema().step_limit;
  if (AwaitedWorld(state)) return has_steps_left ? Phase::kAwaitingWorld : Phase::kTruncated;
  for (int seat = 0; seat < schema().seats(); ++seat) {
    if (HasAction(state, seat)) return has_steps_left ? Phase::kPlaying : Phase::kTruncated;
  }
  const bool waits = rules_.open_seats && has_steps_left && rules_.open_seats->waits(state);
  return waits ? Phase::kAwaitingSeats : Phase::kFinished;
}

bool Game::CanAct(const State& state, int seat) const {
  return InPlay(state) && HasAction(state, seat);
}

bool Game::IsAvailable(const State& state, int seat, int action) const {
  return InPlay(state) && rules_.actions[action].action->IsAvailable(state, Actor::InSeat(seat));
}

std::vector<ValueRun> Game::Options(const State& state, int seat, int action,
                                    std::span<const int32_t> chosen) const {
  std::vector<ValueRun> options;
  if (InPlay(state)) {
    rules_.actions[action].action->AppendOptions(state, Actor::InSeat(seat), chosen, options);
  }
  JoinRuns(options);
  return options;
}

bool Game::IsLegal(const State& state, int seat, Move move) const {
  return InPlay(state) && move.index < schema().move_count() &&
         ActionOf(rules_, move).Allows(state, Actor::InSeat(seat), move);
}

std::optional<Move> Game::DefaultMove(const State& state, int seat) const {
  if (!rules_.default_action) return std::nullopt;
  const int action = *rules_.default_action;
  if (!IsAvailable(state, seat, action)) return std::nullopt;
  std::vector<int32_t> chosen;
  while (chosen.size() < schema().actions[action].choices.size()) {
    chosen.push_back(Options(state, seat, action, chosen).at(0).first);
  }
  return schema().actions[action].Encode(chosen);
}

void Game::Order(const State& state, std::span<SeatMove> moves) const {
  std::ranges::sort(moves, {}, [&](const SeatMove& each) {
    return std::tuple(-int64_t{rules_.actions[schema().ActionOf(each.move)].priority},
                      rules_.order ? rules_.order(state, Actor::InSeat(each.seat)) : 0, each.seat);
  });
}

void Game::Step(State& state, std::span<SeatMove> moves, Chance& chance,
                Happenings* happenings) const {
  if (rules_.open_seats) return StepWithRoster(state, moves, chance, happenings);
  if (moves.size() > 1) Order(state, moves);
  ForgetEvents(happenings);
  Impact impact(*this, state, chance, happenings, moves);
  Play(impact);
  ++impact.cells_[State::kSteps];
}

void Game::StepWithRoster(State& state, std::span<SeatMove> moves, Chance& chance,
                          Happenings* happenings) const {
  const std::span<SeatMove> roster =
      std::ranges::partition(moves, [](const SeatMove& each) { return each.move < kJoin; });
  moves = moves.first(moves.size() - roster.size());
  Order(state, moves);
  std::ranges::sort(roster, {}, &SeatMove::seat);
  ForgetEvents(happenings);
  Impact impact(*this, state, chance, happenings, moves);
  if (!moves.empty() || roster.empty()) Play(impact);
  for (const auto& [seat, change] : roster) {
    const Rules::SeatRules& seats = *rules_.open_seats;
    const bool is_in = seats.is_in(impact, Actor::InSeat(seat));
    if (change == kJoin && !is_in) seats.join(impact, Actor::InSeat(seat));
    if (change == kLeave && is_in) seats.leave(impact, Actor::InSeat(seat));
  }
  ++impact.cells_[State::kSteps];
}

inline void Game::Play(Impact& impact) const {
  if (const std::span<const SeatMove> moves = impact.moves(); moves.size() == 1) {
    ActionOf(rules_, moves[0].move).Apply(impact, Actor::InSeat(moves[0].seat), moves[0].move);
  } else {
    ApplyInTurn(rules_, impact);
  }
  Perform(rules_.after_step, impact);
}

std::optional<WorldRequest> Game::AwaitedWorld(const State& state) {
  if (state.cells_[State::kAwaitedSource] == 0) return std::nullopt;
  return WorldRequest{state.cells_[State::kAwaitedSource] - 1, state.cells_[State::kAwaitedNumber]};
}

std::shared_ptr<const World> Game::MakeWorld(WorldRequest request, Chance& chance,
                                             const Cancelled& cancelled) const {
  const GivenWorld* given = rules_.given_world ? &*rules_.given_world : nullptr;
  std::shared_ptr<const World> world =
      rules_.world_sources[request.source].make({request.number, chance, given, cancelled});
  if (!world) throw RuleError("a source of worlds gave none");
  return world;
}

void Game::EnterWorld(State& state, std::shared_ptr<const World> world, Chance& chance,
                      Happenings* happenings) const {
  ForgetEvents(happenings);
  Impact impact(*this, state, chance, happenings);
  const int source = std::exchange(impact.cells_[State::kAwaitedSource], 0) - 1;
  impact.cells_[State::kAwaitedNumber] = 0;
  impact.cells_[State::kWorldWidth] = world->width();
  impact.cells_[State::kWorldHeight] = world->height();
  impact.world_ = std::move(world);
  impact.SetBounds(impact.world().area());
  rules_.world_sources.at(source).on_enter(impact);
  // No step limit would end a game that did so for ever.
  if (AwaitedWorld(impact)) throw RuleError("a world is requested while one is being entered");
}

bool Game::EnterAwaitedWorld(State& state, Chance& chance, Happenings* happenings) const {
  const std::optional<WorldRequest> request = AwaitedWorld(state);
  if (!request || PhaseOf(state) != Phase::kAwaitingWorld) return false;
  if (rules_.given_world && !rules_.given_world->load) return false;
  EnterWorld(state, MakeWorld(*request, chance), chance, happenings);
  return true;
}

std::vector<int32_t> Game::Returns(const State& state) const {
  std::vector<int32_t> all(schema().seats());
  for (int seat = 0; seat < std::ssize(all); ++seat) {
    all[seat] = state.Get(returns_, Actor::InSeat(seat));
  }
  return all;
}

uint64_t Game::Digest(const State& state) const {
  std::vector<int32_t> buffer;
  const std::span<const int32_t> packed = rules_.layout.Pack(state.cells_, buffer);
  const uint64_t digest = XXH3_64bits(packed.data(), packed.size_bytes());
  if (!state.world_) return digest;
  return XXH3_64bits_withSeed(state.world_->digest().data(), sizeof(World::Digest), digest);
}

std::vector<int32_t> Game::Save(const State& state) const {
  std::vector<int32_t> buffer;
  const std::span<const int32_t> packed = rules_.layout.Pack(state.cells_, buffer);
  return {packed.begin(), packed.end()};
}

absl::StatusOr<State> Game::Restore(std::span<const int32_t> saved,
                                    std::shared_ptr<const World> world) const {
  std::optional<std::vector<int32_t>> cells = rules_.layout.Unpack(saved);
  if (!cells || !HasValidHeader(rules_, *cells)) {
    return absl::DataLossError(fmt::format("this is no saved state of {}", schema().name));
  }
  if ((*cells)[State::kWorldWidth] != (world ? world->width() : 0) ||
      (*cells)[State::kWorldHeight] != (world ? world->height() : 0)) {
    return absl::DataLossError("the state was saved in another world");
  }
  State state;
  state.cells_ = *std::move(cells);
  state.world_ = std::move(world);
  try {
    NoChance chance;
    Impact impact(*this, state, chance, nullptr);
    Perform(rules_.on_restore, impact);
  } catch (const RuleError& error) {
    return absl::DataLossError(error.what());
  }
  return state;
}

void JoinRuns(std::vector<ValueRun>& runs) {
  std::ranges::sort(runs, {}, &ValueRun::first);
  size_t kept = 0;
  for (const ValueRun run : runs) {
    if (kept > 0 && run.first <= int64_t{runs[kept - 1].last} + 1) {
      runs[kept - 1].last = std::max(runs[kept - 1].last, run.last);
    } else {
      runs[kept++] = run;
    }
  }
  runs.resize(kept);
}

}  // namespace odeon
