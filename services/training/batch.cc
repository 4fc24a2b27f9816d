#include "odeon/services/training/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace odeon::training {

absl::StatusOr<std::unique_ptr<Batch>> Batch::Open(Plan plan, uint32_t count,
                                                   const hosting::Limits& limits) {
  std::unique_ptr<Batch> batch(new Batch(std::move(plan), limits));
  const int64_t bytes = count * batch->plan_.EnvironmentBytes();
  if (const absl::Status room = batch->claim_.Add(bytes, /*matches=*/1); !room.ok()) {
    return absl::ResourceExhaustedError(fmt::format("a batch of {} needs {} MiB, and {}", count,
                                                    (bytes + hosting::kMiB - 1) / hosting::kMiB,
                                                    std::string(room.message())));
  }
  batch->environments_.reserve(count);
  for (uint32_t index = 0; index < count; ++index) {
    batch->environments_.emplace_back(batch->plan_, index);
  }
  return batch;
}

absl::Status Batch::CheckIndex(uint64_t environment) const {
  if (environment < size()) return absl::OkStatus();
  return absl::InvalidArgumentError(fmt::format(
      "there is no environment {}; the environments are 0 to {}", environment, size() - 1));
}

absl::Status Batch::CheckSound(uint64_t environment) const {
  if (absl::Status status = CheckIndex(environment); !status.ok()) return status;
  const Episode::Stage stage = environments_[environment].episode().stage();
  if (stage != Episode::Stage::kUnbegun && stage != Episode::Stage::kFailed) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(fmt::format(
      "environment {}: {}; reset it", environment,
      stage == Episode::Stage::kFailed ? "its episode has failed" : "it has no episode"));
}

absl::Status Batch::CheckSeat(uint32_t environment, int64_t seat) const {
  if (seat >= 0 && seat < plan_.seats()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      fmt::format("environment {}: there is no seat {}; the seats are 0 to {}", environment, seat,
                  plan_.seats() - 1));
}

absl::StatusOr<std::vector<Batch::Target>> Batch::TargetsOf(const Indexes& environments,
                                                            const Seeds& seeds) const {
  if (!seeds.empty() && seeds.size() != environments.size()) {
    return absl::InvalidArgumentError(
        fmt::format("there are {} seeds for {} environments", seeds.size(), environments.size()));
  }
  std::vector<bool> named(size());
  std::vector<Target> targets;
  for (int place = 0; place < environments.size(); ++place) {
    const uint32_t index = environments[place];
    if (absl::Status status = CheckIndex(index); !status.ok()) return status;
    if (named[index]) {
      return absl::InvalidArgumentError(fmt::format("environment {} is named twice", index));
    }
    named[index] = true;
    targets.push_back({index, place, seeds.empty() ? std::nullopt : std::optional(seeds[place])});
  }
  std::ranges::sort(targets, {}, &Target::environment);
  return targets;
}

Job Batch::Changing(std::vector<Target> targets, Change change) {
  const size_t items = targets.size();
  return {items, [this, targets = std::move(targets), change = std::move(change)](
                     size_t item, bool resumed, const Shift& shift) {
            for (size_t depth = 0; depth < Environment::kPrefetchDepths; ++depth) {
              const size_t ahead = item + Environment::kPrefetchDepths - depth;
              // One in another chunk may be changing on another thread.
              if (ahead < shift.items_end)
                environments_[targets[ahead].environment].Prefetch(depth);
            }
            Environment& environment = environments_[targets[item].environment];
            if (!resumed) change(environment, targets[item], shift.harvest);
            return environment.Run(shift);
          }};
}

}  // namespace odeon::training
