#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>
#include <google/protobuf/repeated_field.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "odeon/services/training/environment.h"
#include "odeon/services/training/lanes.h"

namespace odeon::training {

// The environments of one stream, and its saved states. Each request is checked whole, and becomes
// a job that borrows it and the batch. A refusal names the environment and the value, and changes
// nothing. One job runs at a time.
class Batch {
 public:
  // It counts as one match, and as all the memory that its environments may need.
  static absl::StatusOr<std::unique_ptr<Batch>> Open(Plan plan, uint32_t count,
                                                     const hosting::Limits& limits);

  const Plan& plan() const { return plan_; }
  size_t size() const { return environments_.size(); }

  absl::StatusOr<Job> Reset(const v1::Reset& request);
  absl::StatusOr<Job> Step(const v1::Actions& request);

  absl::StatusOr<Job> Look(const v1::Look& request);
  absl::StatusOr<Job> Ask(const v1::AskOptions& request);
  // The last answer has left the server's memory.
  void Sent() { answer_claim_.Release(); }

  absl::StatusOr<Job> Clone(const v1::Copy& request);
  absl::StatusOr<Job> Save(const v1::Save& request);
  absl::StatusOr<Job> Restore(const v1::Copy& request);
  absl::StatusOr<Job> Forget(const v1::Forget& request);
  absl::StatusOr<Job> Sample(const v1::Sample& request);

 private:
  using Indexes = google::protobuf::RepeatedField<uint32_t>;
  using Seeds = google::protobuf::RepeatedField<uint64_t>;

  // An environment that a request is to change.
  struct Target {
    uint32_t environment = 0;
    int place = 0;  // In the request's lists.
    std::optional<uint64_t> seed;
  };

  struct Saved {
    Claim claim;
    std::optional<Environment::Position> position;
  };

  Batch(Plan plan, const hosting::Limits& limits) : plan_(std::move(plan)), limits_(limits) {}

  absl::Status CheckIndex(uint64_t environment) const;
  // Its episode has begun, and has not failed.
  absl::Status CheckSound(uint64_t environment) const;
  absl::Status CheckSeat(uint32_t environment, int64_t seat) const;
  absl::Status CheckAct(const Act& act) const;
  absl::Status CheckSearch() const;
  // By rising environment.
  absl::StatusOr<std::vector<Target>> TargetsOf(const Indexes& environments,
                                                const Seeds& seeds) const;
  absl::StatusOr<std::vector<Target>> TargetsOf(const v1::Copy& request) const;
  absl::StatusOr<std::unique_ptr<Saved>> NewSaved() const;
  // Changes each target, and runs it.
  using Change = absl::AnyInvocable<void(Environment&, const Target&, Harvest&) const>;
  Job Changing(std::vector<Target> targets, Change change);
  // Adds the part that `write` fills in to the harvest, or else a refusal.
  template <class Write>
  void AddSight(uint32_t environment, Harvest& harvest, Write write);

  const Plan plan_;
  const hosting::Limits& limits_;
  Claim claim_{plan_.account};  // It outlives all others.
  std::mutex answer_mutex_;
  Claim answer_claim_{plan_.account};
  std::vector<Environment> environments_;
  absl::flat_hash_map<uint64_t, std::unique_ptr<Saved>> saved_;
  uint64_t last_saved_ = 0;
};

}  // namespace odeon::training
