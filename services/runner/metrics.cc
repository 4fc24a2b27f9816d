#include "odeon/services/runner/metrics.h"

#include <absl/strings/ascii.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <vector>

namespace odeon::hosting {
namespace {

using Buckets = prometheus::Histogram::BucketBoundaries;

Buckets SecondsBuckets() {
  return {25e-6, 50e-6, 100e-6, 250e-6, 500e-6, 1e-3, 2.5e-3, 5e-3,
          0.01,  0.025, 0.05,   0.1,    0.25,   1,    5};
}

Buckets BytesBuckets() { return {64, 256, 1024, 4096, 16'384, 65'536, 262'144, 1 << 20, 1 << 22}; }

double Seconds(Micros duration) { return std::chrono::duration<double>(duration).count(); }

// "VERDICT_OUT_OF_TURN" gives "out_of_turn".
std::string LabelOf(const std::string& enumerator) {
  return absl::AsciiStrToLower(enumerator.substr(enumerator.find('_') + 1));
}

prometheus::Gauge* NewGauge(prometheus::Registry& registry, const char* name, const char* help) {
  return &prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
}

}  // namespace

GameMetrics::GameMetrics(prometheus::Registry& registry, const std::string& game)
    : step_duration_(&prometheus::BuildHistogram()
                          .Name("odeon_step_duration_seconds")
                          .Help("From a step's last answer arriving to its notices being queued.")
                          .Register(registry)
                          .Add({{"game", game}}, SecondsBuckets())),
      timeouts_(&prometheus::BuildCounter()
                     .Name("odeon_timeouts_total")
                     .Help("Times that a seat was late to answer or to join.")
                     .Register(registry)
                     .Add({{"game", game}})) {
  auto& ends = prometheus::BuildCounter()
                   .Name("odeon_matches_ended_total")
                   .Help("Matches that have ended.")
                   .Register(registry);
  for (int end = v1::END_FINISHED; end <= v1::End_MAX; ++end) {
    ends_[end] = &ends.Add({{"game", game}, {"end", LabelOf(v1::End_Name(end))}});
  }
}

void GameMetrics::CountSteps(Micros duration, int count) const {
  const double seconds = Seconds(duration);
  if (count == 1) return step_duration_->Observe(seconds);
  static const Buckets buckets = SecondsBuckets();
  std::vector<double> counts(buckets.size() + 1);
  counts[std::ranges::lower_bound(buckets, seconds) - buckets.begin()] = count;
  step_duration_->ObserveMultiple(counts, seconds * count);
}

void GameMetrics::CountEnd(v1::End end) const { ends_[end]->Increment(); }

void GameMetrics::CountTimeouts(size_t seats) const {
  timeouts_->Increment(static_cast<double>(seats));
}

Metrics::Metrics()
    : registry_(std::make_unique<prometheus::Registry>()),
      commit_duration_(&prometheus::BuildHistogram()
                            .Name("odeon_commit_duration_seconds")
                            .Help("The time that the store takes for one commit.")
                            .Register(*registry_)
                            .Add({}, SecondsBuckets())),
      commit_bytes_(&prometheus::BuildHistogram()
                         .Name("odeon_commit_bytes")
                         .Help("The bytes of logs and results in one commit.")
                         .Register(*registry_)
                         .Add({}, BytesBuckets())),
      failed_commits_(&prometheus::BuildCounter()
                           .Name("odeon_commit_failures_total")
                           .Help("Attempts at a commit that failed.")
                           .Register(*registry_)
                           .Add({})),
      world_load_duration_(&prometheus::BuildHistogram()
                                .Name("odeon_world_load_duration_seconds")
                                .Help("From a match's asking for a world to its being made.")
                                .Register(*registry_)
                                .Add({}, SecondsBuckets())),
      failed_world_loads_(&prometheus::BuildCounter()
                               .Name("odeon_world_load_failures_total")
                               .Help("Worlds that a match asked for and did not get.")
                               .Register(*registry_)
                               .Add({})),
      world_bytes_(
          NewGauge(*registry_, "odeon_world_cache_bytes", "Of the stored worlds in memory.")),
      serving_(NewGauge(*registry_, "odeon_serving", "0 while matches wait for a failing store.")),
      memory_used_(NewGauge(*registry_, "odeon_memory_charged_bytes",
                            "What is counted against the memory budget.")),
      memory_budget_(NewGauge(*registry_, "odeon_memory_budget_bytes", "The memory budget.")),
      live_matches_(NewGauge(*registry_, "odeon_live_matches", "Matches that have not ended.")),
      tournaments_(NewGauge(*registry_, "odeon_tournaments", "Unfinished, and conducted here.")),
      shards_(NewGauge(*registry_, "odeon_shards", "Leased by this node.")),
      environments_(NewGauge(*registry_, "odeon_training_environments", "In open batches.")),
      training_steps_(&prometheus::BuildCounter()
                           .Name("odeon_training_steps_total")
                           .Help("Steps of games in training environments.")
                           .Register(*registry_)
                           .Add({})) {
  SetServing(true);
  auto& streams =
      prometheus::BuildGauge().Name("odeon_streams").Help("Open streams.").Register(*registry_);
  streams_ = {&streams.Add({{"kind", "play"}}), &streams.Add({{"kind", "watch"}}),
              &streams.Add({{"kind", "train"}})};
  auto& refusals = prometheus::BuildCounter()
                       .Name("odeon_refusals_total")
                       .Help("Commands that were refused.")
                       .Register(*registry_);
  for (int verdict = v1::VERDICT_ILLEGAL; verdict <= v1::Verdict_MAX; ++verdict) {
    refusals_[verdict] = &refusals.Add({{"reason", LabelOf(v1::Verdict_Name(verdict))}});
  }
}

Metrics::~Metrics() = default;

const GameMetrics& Metrics::For(const std::string& game) {
  const std::scoped_lock lock(mutex_);
  return games_.try_emplace(game, *registry_, game).first->second;
}

void Metrics::CountCommit(Micros duration, int64_t bytes) {
  commit_duration_->Observe(Seconds(duration));
  commit_bytes_->Observe(static_cast<double>(bytes));
}

void Metrics::CountFailedCommit() { failed_commits_->Increment(); }

void Metrics::CountWorldLoad(Micros duration, bool failed) {
  failed ? failed_world_loads_->Increment() : world_load_duration_->Observe(Seconds(duration));
}

void Metrics::SetWorldBytes(int64_t bytes) { world_bytes_->Set(static_cast<double>(bytes)); }

void Metrics::SetServing(bool serving) { serving_->Set(serving ? 1 : 0); }

void Metrics::SetMemory(int64_t used_bytes, int64_t budget_bytes) {
  memory_used_->Set(static_cast<double>(used_bytes));
  memory_budget_->Set(static_cast<double>(budget_bytes));
}

void Metrics::SetDuties(int tournaments, int shards) {
  tournaments_->Set(tournaments);
  shards_->Set(shards);
}

void Metrics::CountRefusal(v1::Verdict verdict) { refusals_[verdict]->Increment(); }

void Metrics::AddLiveMatches(int64_t change) {
  live_matches_->Increment(static_cast<double>(change));
}

void Metrics::AddStreams(StreamKind kind, int change) {
  streams_[static_cast<size_t>(kind)]->Increment(change);
}

void Metrics::AddEnvironments(int64_t change) {
  environments_->Increment(static_cast<double>(change));
}

void Metrics::CountTrainingSteps(int64_t steps) {
  training_steps_->Increment(static_cast<double>(steps));
}

std::string Metrics::Text() const {
  return prometheus::TextSerializer().Serialize(registry_->Collect());
}

}  // namespace odeon::hosting
