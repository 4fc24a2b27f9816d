#include <memory>
#include <mutex>
#include <utility>

#include "odeon/services/server/list_stream.h"
#include "odeon/services/server/services.h"
#include "odeon/services/server/streams.h"
#include "odeon/services/training/trainer.h"
#include "odeon/v1/training.grpc.pb.h"

namespace odeon::hosting {
namespace {

// Reads a request, has it answered, and reads the next once all of the answer has gone out.
class TrainStream final : public ListStream<PlayReactor> {
 public:
  explicit TrainStream(const Backend& backend) : ListStream(backend, StreamKind::kTrain) {}

  void Start(const Context& context) {
    if (!Open(context, {.access = Access::kMembers, .stream = true})) return;
    {
      const std::scoped_lock lock(mutex_);
      if (!closed()) trainer_ = std::make_shared<training::Trainer>(backend().training, caller());
    }
    IfOpen([&] { StartRead(&read_); });
  }

 private:
  // Null once the stream is closed.
  std::shared_ptr<training::Trainer> trainer() {
    const std::scoped_lock lock(mutex_);
    return trainer_;
  }

  void OnReadDone(bool ok) override {
    const std::shared_ptr<training::Trainer> held = trainer();
    if (!ok || !held) return Close(absl::OkStatus());
    const auto self = std::static_pointer_cast<TrainStream>(shared_from_this());
    request_bytes_ = static_cast<int64_t>(read_.Length());
    pass()->Charge(request_bytes_);
    held->Serve([self](v1::TrainRequest& request) { return Parse(self->read_, request); },
                [self](std::vector<std::string> frames) { self->Answer(std::move(frames)); });
  }

  void Answer(std::vector<std::string> frames) {
    pass()->Charge(-request_bytes_);
    for (std::string& frame : frames) Send(std::move(frame));
    answered_ = true;
    OnDrained();
  }

  void OnDrained() override {
    // In this order, since nothing is unsent before the answer either.
    if (!answered_ || unsent_bytes() > 0 || !answered_.exchange(false)) return;
    if (const std::shared_ptr<training::Trainer> held = trainer()) held->Sent();
    IfOpen([&] { StartRead(&read_); });
  }

  void OnClosed() override {
    std::unique_lock lock(mutex_);
    std::shared_ptr<training::Trainer> held = std::move(trainer_);
    lock.unlock();
    if (held) training::Trainer::Dismiss(std::move(held));
  }

  std::mutex mutex_;
  std::shared_ptr<training::Trainer> trainer_;
  grpc::ByteBuffer read_;
  int64_t request_bytes_ = 0;
  std::atomic<bool> answered_ = false;
};

using TrainingRpcs = v1::Training;

class TrainingService final
    : public TrainingRpcs::WithCallbackMethod_GetLayout<
          TrainingRpcs::WithRawCallbackMethod_Train<TrainingRpcs::Service>> {
 public:
  explicit TrainingService(const Backend& backend) : backend_(backend) {}

  Call* GetLayout(Context* context, const v1::GetLayoutRequest* request,
                  v1::GetLayoutResponse* response) override {
    const auto get = [=, this](const Caller& caller, Reply reply) {
      const absl::Status status = backend_.training.planner.Describe(caller, *request, *response);
      if (!status.ok()) return reply(status);
      reply(CheckAnswer(*response, backend_.limits, "choose a smaller game or world"));
    };
    return ServeInPool(backend_, context, *request, {Access::kEveryone}, get);
  }

  PlayReactor* Train(Context* context) override { return Started<TrainStream>(backend_, *context); }

 private:
  const Backend& backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeTrainingService(const Backend& backend) {
  return std::make_unique<TrainingService>(backend);
}

}  // namespace odeon::hosting
