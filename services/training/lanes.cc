#include "odeon/services/training/lanes.h"

#include <algorithm>
#include <memory>
#include <utility>

namespace odeon::training {
namespace {

constexpr hosting::Micros kShift{5'000};

}  // namespace

struct Lanes::Progress {
  // The rest of the chunk that a lane has taken. Each has a cache line of its own.
  struct alignas(64) Place {
    size_t item = 0;
    size_t end = 0;
    bool resumed = false;
  };

  const Client client;
  const Job& job;  // Only for a lane that has a chunk.
  const size_t chunks;
  const size_t chunk;
  absl::AnyInvocable<void(Outcome)> then;
  std::vector<Harvest> harvests;  // By chunk.
  std::vector<Place> places;      // By lane.
  std::atomic<size_t> taken = 0;
  std::atomic<size_t> finished = 0;
  std::atomic<int64_t> busy_micros = 0;
};

Lanes::Client Lanes::ClientOf(std::string account) {
  const auto gone = std::make_shared<std::atomic<bool>>(false);
  return {std::move(account), gone, [this, gone] { return stopping_ || *gone; }, next_lane_++};
}

void Lanes::Post(const Client& client, size_t lane, hosting::Task task) {
  if (client.account.empty()) return pool_.Post(std::move(task));
  pool_.Post(std::move(task),
             client.account + ' ' + std::to_string((client.lane + lane) % threads_));
}

void Lanes::Run(const Client& client, const Job& job, size_t chunk,
                absl::AnyInvocable<void(Outcome)> then) {
  const size_t chunks = (job.items + chunk - 1) / chunk;
  if (chunks == 0) return then({});
  const size_t lanes = std::min(threads_, chunks);
  const std::shared_ptr<Progress> progress(new Progress{client, job, chunks, chunk, std::move(then),
                                                        std::vector<Harvest>(chunks),
                                                        std::vector<Progress::Place>(lanes)});
  for (size_t lane = 1; lane < lanes; ++lane) {
    Post(client, lane, [this, progress, lane] { Work(progress, lane); });
  }
  Work(progress, 0);
}

// Whichever lane finishes the last chunk answers, so none waits for one that has no thread yet.
void Lanes::Work(const std::shared_ptr<Progress>& progress, size_t lane) {
  Progress& all = *progress;
  Progress::Place& place = all.places[lane];
  hosting::Instant now = hosting::SteadyNow();
  const hosting::Instant end = now + kShift;
  while (now < end && !all.client.cancelled()) {
    if (place.item == place.end) {
      const size_t chunk = all.taken++;
      if (chunk >= all.chunks) return;
      place = {chunk * all.chunk, std::min((chunk + 1) * all.chunk, all.job.items)};
    }
    const Shift shift{all.harvests[place.item / all.chunk], end, all.client.cancelled, place.end};
    do {
      place.resumed = !all.job.work(place.item, place.resumed, shift);
      if (!place.resumed) ++place.item;
    } while (place.item < place.end && !shift.over());
    const hosting::Instant before = std::exchange(now, hosting::SteadyNow());
    all.busy_micros += (now - before).count();
    if (place.item == place.end && ++all.finished == all.chunks) {
      if (all.client.cancelled()) return;
      auto then = std::move(all.then);
      return then({std::move(all.harvests), hosting::Micros(all.busy_micros.load())});
    }
  }
  if (all.client.cancelled()) return;
  Post(all.client, lane, [this, progress, lane] { Work(progress, lane); });
}

void Lanes::Stop() {
  stopping_ = true;
  pool_.Stop();
}

}  // namespace odeon::training
