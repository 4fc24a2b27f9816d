// A batch's copies, saved states and samples.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "odeon/services/runner/match_record.h"
#include "odeon/services/training/batch.h"
#include "odeon/services/training/view_check.h"

namespace odeon::training {
namespace {

absl::Status NoSuchState(uint64_t state) {
  return absl::NotFoundError(fmt::format("there is no saved state {}", state));
}

// A belief, with the view that it borrows.
struct Premise {
  Premise(const Game& game, View seen, int seat)
      : view(std::move(seen)), belief(game, view, seat) {}

  View view;
  Belief belief;
};

}  // namespace

absl::Status Batch::CheckSearch() const {
  if (plan_.opponents.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "cloning, saving, restoring and sampling need a batch without opponents");
}

absl::StatusOr<std::vector<Batch::Target>> Batch::TargetsOf(const v1::Copy& request) const {
  if (absl::Status status = CheckSearch(); !status.ok()) return status;
  if (request.sources_size() != request.targets_size()) {
    return absl::InvalidArgumentError(fmt::format("there are {} sources for {} targets",
                                                  request.sources_size(), request.targets_size()));
  }
  return TargetsOf(request.targets(), request.seeds());
}

absl::StatusOr<std::unique_ptr<Batch::Saved>> Batch::NewSaved() const {
  auto saved = std::make_unique<Saved>(Saved{Claim(plan_.account)});
  if (absl::Status room = saved->claim.Add(plan_.EpisodeBytes()); !room.ok()) return room;
  return saved;
}

absl::StatusOr<Job> Batch::Clone(const v1::Copy& request) {
  absl::StatusOr<std::vector<Target>> targets = TargetsOf(request);
  if (!targets.ok()) return targets.status();
  // The sources that are also targets, as they are now.
  absl::flat_hash_map<uint64_t, std::unique_ptr<Saved>> before;
  for (const uint64_t source : request.sources()) {
    if (absl::Status status = CheckSound(source); !status.ok()) return status;
    if (before.contains(source) ||
        !std::ranges::binary_search(*targets, source, {}, &Target::environment)) {
      continue;
    }
    absl::StatusOr<std::unique_ptr<Saved>> copy = NewSaved();
    if (!copy.ok()) return copy.status();
    (*copy)->position = environments_[source].position();
    before[source] = *std::move(copy);
  }
  return Changing(
      *std::move(targets), [this, &request, before = std::move(before)](
                               Environment& environment, const Target& target, Harvest&) {
        const uint64_t source = request.sources(target.place);
        const auto copy = before.find(source);
        environment.Replace(
            copy == before.end() ? environments_[source].position() : *copy->second->position,
            target.seed);
      });
}

absl::StatusOr<Job> Batch::Save(const v1::Save& request) {
  if (absl::Status status = CheckSearch(); !status.ok()) return status;
  if (request.environments_size() > limits_.environments) {
    return absl::InvalidArgumentError(
        fmt::format("{} states are over the limit of {} in one request",
                    request.environments_size(), limits_.environments));
  }
  const auto states = std::make_shared<std::vector<std::unique_ptr<Saved>>>();
  for (const uint32_t environment : request.environments()) {
    if (absl::Status status = CheckSound(environment); !status.ok()) return status;
    absl::StatusOr<std::unique_ptr<Saved>> saved = NewSaved();
    if (!saved.ok()) return saved.status();
    states->push_back(*std::move(saved));
  }
  const auto copy = [this, &request, states](size_t item, bool /*resumed*/, const Shift&) {
    (*states)[item]->position =
        environments_[request.environments(static_cast<int>(item))].position();
    return true;
  };
  const auto keep = [this, states](v1::Done& done) {
    for (std::unique_ptr<Saved>& state : *states) {
      saved_[++last_saved_] = std::move(state);
      done.add_states(last_saved_);
    }
  };
  return Job{states->size(), copy, keep};
}

absl::StatusOr<Job> Batch::Restore(const v1::Copy& request) {
  absl::StatusOr<std::vector<Target>> targets = TargetsOf(request);
  if (!targets.ok()) return targets.status();
  for (const uint64_t state : request.sources()) {
    if (!saved_.contains(state)) return NoSuchState(state);
  }
  return Changing(*std::move(targets),
                  [this, &request](Environment& environment, const Target& target, Harvest&) {
                    const Saved& saved = *saved_.at(request.sources(target.place));
                    environment.Replace(*saved.position, target.seed);
                  });
}

absl::StatusOr<Job> Batch::Forget(const v1::Forget& request) {
  for (const uint64_t state : request.states()) {
    if (!saved_.contains(state)) return NoSuchState(state);
  }
  for (const uint64_t state : request.states()) saved_.erase(state);
  return Job{};
}

absl::StatusOr<Job> Batch::Sample(const v1::Sample& request) {
  if (absl::Status status = CheckSearch(); !status.ok()) return status;
  if (absl::Status status = CanSample(plan_.game()); !status.ok()) return status;
  if (std::cmp_greater_equal(request.seat(), plan_.seats())) {
    return hosting::NoSuchSeat(request.seat(), plan_.seats());
  }
  absl::StatusOr<std::vector<Target>> targets = TargetsOf(request.environments(), request.seeds());
  if (!targets.ok()) return targets.status();
  const v1::ViewChange& given = request.view();
  if (given.addresses_size() != given.values_size()) {
    return absl::InvalidArgumentError(fmt::format("the view has {} values for {} addresses",
                                                  given.values_size(), given.addresses_size()));
  }
  std::vector<Cell> cells;
  cells.reserve(given.addresses_size());
  for (int i = 0; i < given.addresses_size(); ++i) {
    cells.push_back({given.addresses(i), given.values(i)});
  }
  absl::StatusOr<View> view = CheckedView(plan_.game(), cells);
  if (!view.ok()) return view.status();
  const auto claim = std::make_shared<Claim>(plan_.account);
  if (absl::Status room = claim->Add(TilesOf(*view)); !room.ok()) return room;

  const int seat = static_cast<int>(request.seat());
  return Changing(*std::move(targets),
                  [premise = std::make_unique<const Premise>(plan_.game(), *std::move(view), seat),
                   seat, claim](Environment& environment, const Target& target, Harvest& harvest) {
                    environment.Sample(premise->belief, seat, claim, target.seed, harvest);
                  });
}

}  // namespace odeon::training
