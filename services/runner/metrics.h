#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "odeon/services/runner/instant.h"
#include "odeon/v1/match.pb.h"
#include "odeon/v1/play.pb.h"

namespace prometheus {
class Counter;
class Gauge;
class Histogram;
class Registry;
}  // namespace prometheus

namespace odeon::hosting {

// The series of one game.
class GameMetrics {
 public:
  GameMetrics(prometheus::Registry& registry, const std::string& game);

  void CountSteps(Micros duration, int count) const;
  void CountEnd(v1::End end) const;
  void CountTimeouts(size_t seats) const;

 private:
  prometheus::Histogram* step_duration_;
  prometheus::Counter* timeouts_;
  std::array<prometheus::Counter*, v1::End_ARRAYSIZE> ends_{};
};

enum class StreamKind : uint8_t { kPlay, kWatch, kTrain };

// What a server measures. Labels come from the catalogue and from enumerations, never from a
// client, so the number of series is bounded. Safe on any thread.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  // `game` is in the catalogue. The result lives as long as this.
  const GameMetrics& For(const std::string& game);

  void CountCommit(Micros duration, int64_t bytes);
  void CountFailedCommit();
  void CountWorldLoad(Micros duration, bool failed);
  void SetWorldBytes(int64_t bytes);
  void SetServing(bool serving);
  void SetMemory(int64_t used_bytes, int64_t budget_bytes);
  void SetDuties(int tournaments, int shards);
  void CountRefusal(v1::Verdict verdict);
  void AddLiveMatches(int64_t change);
  void AddStreams(StreamKind kind, int change);
  void AddEnvironments(int64_t change);
  void CountTrainingSteps(int64_t steps);

  // In Prometheus's text format.
  std::string Text() const;

 private:
  std::unique_ptr<prometheus::Registry> registry_;
  prometheus::Histogram* commit_duration_;
  prometheus::Histogram* commit_bytes_;
  prometheus::Counter* failed_commits_;
  prometheus::Histogram* world_load_duration_;
  prometheus::Counter* failed_world_loads_;
  prometheus::Gauge* world_bytes_;
  prometheus::Gauge* serving_;
  prometheus::Gauge* memory_used_;
  prometheus::Gauge* memory_budget_;
  prometheus::Gauge* live_matches_;
  prometheus::Gauge* tournaments_;
  prometheus::Gauge* shards_;
  std::array<prometheus::Gauge*, 3> streams_{};
  prometheus::Gauge* environments_;
  prometheus::Counter* training_steps_;
  std::array<prometheus::Counter*, v1::Verdict_ARRAYSIZE> refusals_{};
  std::mutex mutex_;
  std::map<std::string, GameMetrics> games_;
};

}  // namespace odeon::hosting
