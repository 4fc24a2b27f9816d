// A batch's resets and steps.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "odeon/engine/move_text.h"
#include "odeon/services/runner/rule_failure.h"
#include "odeon/services/training/batch.h"

namespace odeon::training {
namespace {

template <class Number>
void Read(const std::string& bytes, size_t index, Number& number) {
  std::memcpy(&number, bytes.data() + index * sizeof number, sizeof number);
}

// By environment and seat.
absl::StatusOr<std::vector<Act>> ActsOf(const v1::Actions& request) {
  const size_t count = request.environments().size() / sizeof(Act::environment);
  if (request.environments().size() != count * sizeof(Act::environment) ||
      request.seats().size() != count * sizeof(Act::seat) ||
      request.actions().size() != count * sizeof(Act::action)) {
    return absl::InvalidArgumentError(fmt::format(
        "environments, seats and actions take 4, 2 and 8 bytes for each answer, not {}, {} and {} "
        "in all",
        request.environments().size(), request.seats().size(), request.actions().size()));
  }
  std::vector<Act> acts(count);
  for (size_t i = 0; i < count; ++i) {
    Read(request.environments(), i, acts[i].environment);
    Read(request.seats(), i, acts[i].seat);
    Read(request.actions(), i, acts[i].action);
  }
  const auto key = [](const Act& act) { return uint64_t{act.environment} << 16U | act.seat; };
  if (!std::ranges::is_sorted(acts, {}, key)) std::ranges::sort(acts, {}, key);
  if (const auto twice = std::ranges::adjacent_find(acts, {}, key); twice != acts.end()) {
    return absl::InvalidArgumentError(
        fmt::format("environment {}: seat {} answers twice", twice->environment, twice->seat));
  }
  return acts;
}

absl::Status Illegal(const Plan& plan, const Act& act) {
  const std::string move =
      plan.digits.empty()
          ? " (" + MoveText(plan.schema(), Move{static_cast<uint64_t>(act.action)}) + ")"
          : "";
  return absl::InvalidArgumentError(
      fmt::format("environment {}: the action {}{} is not legal for seat {}", act.environment,
                  act.action, move, act.seat));
}

}  // namespace

absl::StatusOr<Job> Batch::Reset(const v1::Reset& request) {
  absl::StatusOr<std::vector<Target>> targets = TargetsOf(request.environments(), request.seeds());
  if (!targets.ok()) return targets.status();
  return Changing(*std::move(targets), [](Environment& environment, const Target& target,
                                          Harvest&) { environment.Reset(target.seed); });
}

absl::Status Batch::CheckAct(const Act& act) const {
  if (act.environment >= size()) return CheckIndex(act.environment);
  const Environment& environment = environments_[act.environment];
  if (environment.episode().ended()) {
    if (plan_.autoreset != v1::AUTORESET_DISABLED) return absl::OkStatus();
    return absl::FailedPreconditionError(
        fmt::format("environment {}: its episode has ended; reset it", act.environment));
  }
  if (act.seat >= plan_.seats()) return CheckSeat(act.environment, act.seat);
  if (!environment.IsAsked(act.seat)) {
    if (absl::Status status = CheckSound(act.environment); !status.ok()) return status;
    return absl::FailedPreconditionError(
        fmt::format("environment {}: seat {} is not to act", act.environment, act.seat));
  }
  if (act.action == Act::kResign) return absl::OkStatus();
  const uint64_t actions = environment.ActionsOf(act.seat);
  if (act.action < 0 || std::cmp_greater_equal(act.action, actions)) {
    return absl::InvalidArgumentError(
        fmt::format("environment {}: there is no action {}; the actions are 0 to {}",
                    act.environment, act.action, actions - 1));
  }
  bool legal = true;
  // If the rules throw, they do so again in the step, which fails that episode alone.
  if (plan_.refuse_illegal && environment.IsLearners(act.seat)) {
    hosting::FailureOf([&] { legal = environment.IsLegal(act.seat, act.action); });
  }
  return legal ? absl::OkStatus() : Illegal(plan_, act);
}

absl::StatusOr<Job> Batch::Step(const v1::Actions& request) {
  absl::StatusOr<std::vector<Act>> acts = ActsOf(request);
  if (!acts.ok()) return acts.status();
  std::vector<Target> targets;
  targets.reserve(std::min(acts->size(), size()));
  for (int place = 0; const Act& act : *acts) {
    if (absl::Status status = CheckAct(act); !status.ok()) return status;
    if (targets.empty() || targets.back().environment != act.environment) {
      targets.push_back({act.environment, place});
    }
    ++place;
  }
  Job job = Changing(
      std::move(targets),
      [acts = *std::move(acts)](Environment& environment, const Target& target, Harvest& harvest) {
        const auto first = acts.begin() + target.place;
        const auto end = std::find_if(first, acts.end(), [&](const Act& act) {
          return act.environment != target.environment;
        });
        environment.Step({first, end}, harvest);
      });
  job.steps = true;
  return job;
}

}  // namespace odeon::training
