#include "odeon/services/training/trainer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "odeon/services/training/batch.h"
#include "odeon/services/training/frames.h"
#include "odeon/services/worlds/library.h"

namespace odeon::training {
namespace {

constexpr size_t kLargestChunk = 64;
// Handing less work than this to another thread gains nothing.
constexpr hosting::Micros kChunkTime{200};

}  // namespace

// A request under way. Its job borrows the message and the trainer's batch, and so goes first.
struct Trainer::Request {
  std::shared_ptr<Trainer> trainer;
  Writer write;
  v1::TrainRequest message;
  Job job;
};

Trainer::Trainer(const Grounds& grounds, hosting::Caller caller)
    : grounds_(grounds),
      caller_(std::move(caller)),
      client_(grounds.lanes.ClientOf(caller_.account)) {}

Trainer::~Trainer() {
  if (!batch_) return;
  const auto size = static_cast<int64_t>(batch_->size());
  batch_.reset();
  grounds_.metrics.AddEnvironments(-size);
}

void Trainer::Dismiss(std::shared_ptr<Trainer> trainer) {
  *trainer->client_.gone = true;
  Lanes& lanes = trainer->grounds_.lanes;
  lanes.Post({}, [held = std::move(trainer)] {});
}

void Trainer::Serve(Reader read, Writer write) {
  auto request = std::make_unique<Request>(Request{shared_from_this(), std::move(write)});
  grounds_.lanes.Post(client_,
                      [this, request = std::move(request), read = std::move(read)]() mutable {
                        if (client_.cancelled()) return;
                        if (read(request->message)) return Start(std::move(request));
                        request->write(Frames::Refusing(absl::InvalidArgumentError(
                            "the message is no TrainRequest, or holds text that is not UTF-8")));
                      });
}

void Trainer::Start(std::unique_ptr<Request> request) {
  if (request->message.has_open()) return request->write(Open(request->message.open()));
  absl::StatusOr<Job> job = JobOf(request->message);
  if (!job.ok()) return request->write(Frames::Refusing(job.status()));
  const Job& held = request->job = *std::move(job);
  grounds_.lanes.Run(client_, held, step_chunk_,
                     [this, request = std::move(request)](Lanes::Outcome outcome) {
                       request->write(Finish(request->job, std::move(outcome)));
                     });
}

std::vector<std::string> Trainer::Open(const v1::Open& open) {
  if (batch_) {
    return Frames::Refusing(absl::FailedPreconditionError("this stream has a batch already"));
  }
  const hosting::Limits& limits = grounds_.planner.limits;
  absl::StatusOr<Plan> plan = grounds_.planner.PlanOf(caller_, open);
  if (!plan.ok()) return Frames::Refusing(plan.status());
  if (plan->record_share > 0) {
    const absl::Status room = grounds_.store.CheckRoom(limits.reserve_bytes);
    if (!room.ok()) return Frames::Refusing(room);
  }
  v1::Part part;
  *part.mutable_opened()->mutable_game() = plan->fixture->game->schema;
  *part.mutable_opened()->mutable_layout() = plan->layout;
  absl::StatusOr<std::unique_ptr<Batch>> batch =
      Batch::Open(*std::move(plan), open.count(), limits);
  if (!batch.ok()) return Frames::Refusing(batch.status());
  batch_ = *std::move(batch);
  grounds_.metrics.AddEnvironments(open.count());
  Frames frames;
  frames.Add(part);
  return std::move(frames).Finish({});
}

absl::StatusOr<Job> Trainer::JobOf(const v1::TrainRequest& request) {
  if (!batch_) return absl::FailedPreconditionError("the first request must open a batch");
  switch (request.request_case()) {
    case v1::TrainRequest::kReset:
      return batch_->Reset(request.reset());
    case v1::TrainRequest::kStep:
      return batch_->Step(request.step());
    case v1::TrainRequest::kLook:
      return batch_->Look(request.look());
    case v1::TrainRequest::kAsk:
      return batch_->Ask(request.ask());
    case v1::TrainRequest::kClone:
      return batch_->Clone(request.clone());
    case v1::TrainRequest::kSave:
      return batch_->Save(request.save());
    case v1::TrainRequest::kRestore:
      return batch_->Restore(request.restore());
    case v1::TrainRequest::kForget:
      return batch_->Forget(request.forget());
    case v1::TrainRequest::kSample:
      return batch_->Sample(request.sample());
    default:
      return absl::InvalidArgumentError("the request asks for nothing that this server knows");
  }
}

void Trainer::Sent() {
  if (batch_) batch_->Sent();
}

std::vector<std::string> Trainer::Finish(Job& job, Lanes::Outcome outcome) {
  v1::Done done;
  int64_t steps = 0;
  bool records = false;
  for (const Harvest& harvest : outcome.harvests) {
    if (!harvest.refusal.ok()) return Frames::Refusing(harvest.refusal);
    if (done.message().empty()) done.set_message(harvest.failure);
    steps += harvest.steps;
    records = records || !harvest.recordings.empty();
  }
  grounds_.metrics.CountTrainingSteps(steps);
  if (job.steps && job.items > 0) {
    const size_t worthwhile = job.items * kChunkTime.count() / (outcome.busy.count() + 1);
    step_chunk_ = std::clamp<size_t>(worthwhile, 1, kLargestChunk);
  }
  if (job.finish) job.finish(done);
  // What it has claimed is free by the time that the client has its answer.
  job.work = nullptr;
  job.finish = nullptr;

  const absl::Status stored = records ? StoreRecordings(outcome.harvests, done) : absl::OkStatus();
  if (!stored.ok() && done.message().empty()) {
    done.set_message("episodes could not be stored: " + std::string(stored.message()));
  }
  Frames frames;
  frames.Add(batch_->plan(), outcome.harvests);
  return std::move(frames).Finish(std::move(done));
}

absl::Status Trainer::StoreRecordings(const std::vector<Harvest>& harvests, v1::Done& done) {
  // Live matches wait while a commit lasts.
  constexpr uint64_t kCommitBytes = hosting::kMiB;
  constexpr size_t kMatchesInCommit = 1000;
  const std::shared_ptr<const void> lease = grounds_.worlds.Lease();
  const std::string& world = batch_->plan().fixture->start.world();
  absl::Status status = world.empty() ? absl::OkStatus() : grounds_.worlds.Find(world).status();
  if (status.ok()) status = grounds_.store.CheckRoom(grounds_.planner.limits.reserve_bytes);

  Writes writes;
  uint64_t bytes = 0;
  const auto commit = [&] {
    const Writes full = std::exchange(writes, {});
    bytes = 0;
    status = grounds_.store.Commit(std::array{&full});
    if (!status.ok()) return;
    for (const EndedMatch& ended : full.ended) done.add_recorded(ended.record.id.text());
  };
  const uint64_t noise = std::bit_cast<std::array<uint64_t, 2>>(RandomSeed())[0];
  const int64_t now = hosting::UnixMillisNow();
  for (const Harvest& harvest : harvests) {
    for (const std::unique_ptr<Recording>& recording : harvest.recordings) {
      if (!status.ok()) return status;
      last_id_ = MatchId::After(last_id_, now, /*shard=*/0, noise);
      recording->WriteTo(last_id_, writes);
      bytes += recording->log_bytes();
      if (bytes >= kCommitBytes || writes.ended.size() >= kMatchesInCommit) commit();
    }
  }
  if (!writes.ended.empty()) commit();
  return status;
}

}  // namespace odeon::training
