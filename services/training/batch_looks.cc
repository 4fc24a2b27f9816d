// A batch's views and options, as a hosted match gives them.

#include <fmt/core.h>

#include <utility>

#include "odeon/engine/drawing.h"
#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/notice_writer.h"
#include "odeon/services/runner/rule_failure.h"
#include "odeon/services/training/batch.h"

namespace odeon::training {
namespace {

void WriteSight(const Episode& episode, int who, const v1::Look& request, v1::Sight& sight) {
  const bool is_seat = who != Viewer::kReferee;
  Viewer viewer = is_seat ? episode.seat(who).viewer : Viewer(episode.game(), who);
  Observation seen;
  viewer.Look(episode.state(), episode.happenings(), seen);
  v1::Prompt& prompt = *sight.mutable_prompt();
  const bool compact = request.encoding() == v1::ENCODING_COMPACT;
  hosting::WriteSight(
      {viewer, seen.change, is_seat ? episode.seat(who).events : seen.events, compact}, prompt);
  if (request.drawn()) sight.set_drawing(Draw(viewer.view()));
  if (!is_seat || !episode.IsDue(who)) return;
  prompt.set_decision(episode.seat(who).decision);
  hosting::WriteMoves(episode.game(), episode.state(), viewer, compact, prompt);
}

absl::Status CheckChoices(const Schema& schema, const v1::AskOptions& request) {
  const auto invalid = [&](const std::string& why) {
    return absl::InvalidArgumentError(
        fmt::format("environment {}: {}", request.environment(), why));
  };
  if (request.action() >= schema.actions.size()) {
    return invalid(fmt::format("the game has no action {}; its actions are 0 to {}",
                               request.action(), schema.actions.size() - 1));
  }
  const ActionSchema& action = schema.actions[request.action()];
  if (request.chosen_size() >= std::ssize(action.choices)) {
    return invalid(
        fmt::format("{} has no choice after the first {}", action.name, request.chosen_size()));
  }
  for (int i = 0; i < request.chosen_size(); ++i) {
    const auto& [name, domain] = action.choices[i];
    if (request.chosen(i) >= domain.min && request.chosen(i) <= domain.max) continue;
    return invalid(fmt::format("the {} of {} is from {} to {}, not {}", name, action.name,
                               domain.min, domain.max, request.chosen(i)));
  }
  return absl::OkStatus();
}

}  // namespace

template <class Write>
void Batch::AddSight(uint32_t environment, Harvest& harvest, Write write) {
  if (!harvest.refusal.ok()) return;
  v1::Part part;
  if (const std::optional<std::string> failure = hosting::FailureOf([&] { write(part); })) {
    harvest.refusal = absl::AbortedError(fmt::format("environment {}: {}", environment, *failure));
    return;
  }
  const auto bytes = static_cast<int64_t>(part.ByteSizeLong());
  if (bytes > limits_.message_bytes - hosting::kKiB) {
    harvest.refusal = absl::ResourceExhaustedError(
        fmt::format("environment {}: the answer is over the limit of {} bytes a message",
                    environment, limits_.message_bytes));
    return;
  }
  {
    const std::scoped_lock lock(answer_mutex_);
    harvest.refusal = answer_claim_.Add(bytes + int64_t{sizeof(std::string)});
  }
  if (harvest.refusal.ok()) hosting::AppendListItem(part, harvest.sights.emplace_back());
}

absl::StatusOr<Job> Batch::Look(const v1::Look& request) {
  if (!v1::Encoding_IsValid(request.encoding())) {
    return absl::InvalidArgumentError("the encoding must be plain or compact");
  }
  const int count = request.environments_size();
  if (request.seats_size() != count) {
    return absl::InvalidArgumentError(
        fmt::format("there are {} seats for {} environments", request.seats_size(), count));
  }
  const size_t views = size() * (plan_.seats() + 1);
  if (std::cmp_greater(count, views)) {
    return absl::InvalidArgumentError(
        fmt::format("{} views are asked for, and the batch has {}", count, views));
  }
  for (int i = 0; i < count; ++i) {
    absl::Status status = CheckSound(request.environments(i));
    if (status.ok() && request.seats(i) != Viewer::kReferee) {
      status = CheckSeat(request.environments(i), request.seats(i));
    }
    if (!status.ok()) return status;
  }
  const auto look = [this, &request](size_t item, bool /*resumed*/, const Shift& shift) {
    const uint32_t environment = request.environments(static_cast<int>(item));
    const int who = request.seats(static_cast<int>(item));
    AddSight(environment, shift.harvest, [&](v1::Part& part) {
      WriteSight(environments_[environment].episode(), who, request, *part.mutable_sight());
    });
    return true;
  };
  const auto forget_events = [this, &request](v1::Done&) {
    for (int i = 0; i < request.seats_size() && !request.drawn(); ++i) {
      environments_[request.environments(i)].ForgetClientsEvents(request.seats(i));
    }
  };
  return Job{static_cast<size_t>(count), look, forget_events};
}

absl::StatusOr<Job> Batch::Ask(const v1::AskOptions& request) {
  absl::Status status = CheckSound(request.environment());
  if (status.ok()) status = CheckSeat(request.environment(), request.seat());
  if (status.ok()) status = CheckChoices(plan_.schema(), request);
  if (!status.ok()) return status;
  const Episode& episode = environments_[request.environment()].episode();
  const int seat = static_cast<int>(request.seat());
  if (!episode.IsDue(seat)) {
    return absl::FailedPreconditionError(
        fmt::format("environment {}: seat {} is not to act", request.environment(), seat));
  }
  return Job{1, [this, &request, &episode, seat](size_t, bool, const Shift& shift) {
               const hosting::Question question{static_cast<int>(request.action()),
                                                {request.chosen().begin(), request.chosen().end()}};
               AddSight(request.environment(), shift.harvest, [&](v1::Part& part) {
                 hosting::WriteOptions(episode.game(), episode.state(), episode.seat(seat).viewer,
                                       question, /*compact=*/true, *part.mutable_options());
               });
               return true;
             }};
}

}  // namespace odeon::training
