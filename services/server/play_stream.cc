#include <fmt/core.h>
#include <google/protobuf/arena.h>

#include <algorithm>

#include "odeon/services/server/list_stream.h"
#include "odeon/services/server/streams.h"

namespace odeon::hosting {
namespace {

// A frame as it was read.
struct Received {
  explicit Received(std::shared_ptr<Gate::Pass> payer) : pass(std::move(payer)) {}
  ~Received() { pass->Charge(-bytes); }

  std::shared_ptr<Gate::Pass> pass;
  int64_t bytes = 0;
  google::protobuf::Arena arena{google::protobuf::ArenaOptions{[] {
    google::protobuf::ArenaOptions options;
    options.max_block_size = 64 * kKiB;
    return options;
  }()}};
  v1::PlayRequest* request = v1::PlayRequest::default_instance().New(&arena);
  Moment arrival;
};

// Hands a client's commands to the runner, a slice at a time, and reads on only as fast as they are
// answered and the answers are read.
class PlayStream final : public ListStream<PlayReactor> {
 public:
  explicit PlayStream(const Backend& backend) : ListStream(backend, StreamKind::kPlay) {}

  void Start(const Context& context) {
    if (Open(context, {.access = Access::kEveryone, .stream = true})) Advance();
  }

 private:
  static constexpr int kSliceCommands = 1024;
  static constexpr int kMaxUnanswered = 4 * kSliceCommands;
  static constexpr int kMaxUnansweredOfClient = 4 * kMaxUnanswered;
  // A frame counts as at least this many commands, and as one for each KiB.
  static constexpr int kLeastFrameWeight = 16;
  // Frames that take less memory are read also when it is short, so that running matches go on.
  static constexpr int64_t kLargeFrameBytes = 64 * kKiB;

  struct Slice : Frame {
    std::shared_ptr<const Received> received;
    int weight = 0;

    Slice() = default;
    Slice(const Slice&) = delete;
    Slice& operator=(const Slice&) = delete;
    ~Slice() { static_cast<PlayStream&>(*peer).Answered(weight); }
  };

  // The most commands that may be unanswered. A client's streams share them, so that more streams
  // buy it no more of the workers' time.
  int Window() const {
    return static_cast<int>(std::clamp<int64_t>(kMaxUnansweredOfClient / pass()->streams(),
                                                kLeastFrameWeight, kMaxUnanswered));
  }

  void OnReadDone(bool ok) override {
    const int weight = static_cast<int>(static_cast<int64_t>(read_.Length()) / kKiB);
    std::shared_ptr<const Received> received = ok ? ReadFrame() : nullptr;
    {
      const std::scoped_lock lock(mutex_);
      reading_ = false;
      client_done_ = !ok;
      received_ = std::move(received);
      next_command_ = 0;
      frame_weight_ = std::max(weight, kLeastFrameWeight);
    }
    Advance();
  }

  // Null if the frame is refused or empty.
  std::shared_ptr<const Received> ReadFrame() {
    auto received = std::make_shared<Received>(pass());
    const auto wire_bytes = static_cast<int64_t>(read_.Length());
    received->arrival = backend().runner.Now();
    if (!Parse(read_, *received->request)) {
      Refuse(
          {v1::VERDICT_MALFORMED, "the frame is no PlayRequest, or holds text that is not UTF-8"});
      return nullptr;
    }
    const int commands = received->request->commands_size();
    if (commands > Limits::kCommandsInFrame) {
      Refuse({v1::VERDICT_OVER_LIMIT, fmt::format("{} commands are over the limit of {} a frame",
                                                  commands, Limits::kCommandsInFrame)});
      return nullptr;
    }
    if (commands == 0) {
      Send("");
      return nullptr;
    }
    // Long texts lie outside the arena.
    received->bytes = static_cast<int64_t>(received->arena.SpaceAllocated()) + wire_bytes;
    pass()->Charge(received->bytes);
    const absl::Status room =
        received->bytes > kLargeFrameBytes ? pass()->CheckMemory() : absl::OkStatus();
    if (!room.ok()) Close(room);
    return room.ok() ? received : nullptr;
  }

  void Refuse(const Refusal& refusal) {
    backend().metrics.CountRefusal(refusal.verdict);
    v1::PlayResponse response;
    *response.add_notices() = RefusalNotice(refusal, {});
    Send(response.SerializeAsString());
  }

  void Answered(int weight) {
    {
      const std::scoped_lock lock(mutex_);
      unanswered_ -= weight;
    }
    Advance();
  }

  void OnDrained() override { Advance(); }
  void OnClosed() override { backend().runner.Leave(shared_from_this()); }

  // One thread at a time hands slices over, which keeps their order.
  void Advance() {
    std::unique_lock lock(mutex_);
    if (closed() || std::exchange(advancing_, true)) return;
    while (received_ && unanswered_ < Window() && !backed_up()) {
      std::shared_ptr<const Frame> slice = NextSlice();
      lock.unlock();
      backend().runner.Play(slice);
      slice.reset();
      lock.lock();
    }
    advancing_ = false;
    if (received_ || reading_) return;
    if (client_done_) {
      if (unanswered_ > 0) return;
      lock.unlock();
      // A runner that is stopping drops commands.
      Close(backend().streams.stopping() ? Reply::Stopping() : absl::OkStatus());
    } else if (!backed_up()) {
      reading_ = true;
      lock.unlock();
      IfOpen([&] { StartRead(&read_); });
    }
  }

  std::shared_ptr<const Frame> NextSlice() {
    const auto& commands = received_->request->commands();
    const int count = std::min(commands.size() - next_command_, std::min(kSliceCommands, Window()));
    auto slice = std::make_shared<Slice>();
    slice->peer = shared_from_this();
    slice->commands = {commands.data() + next_command_, static_cast<size_t>(count)};
    slice->arrival = received_->arrival;
    slice->received = received_;
    slice->weight = std::max(count, std::exchange(frame_weight_, 0));
    unanswered_ += slice->weight;
    next_command_ += count;
    if (next_command_ == commands.size()) received_.reset();
    return slice;
  }

  grpc::ByteBuffer read_;
  std::mutex mutex_;
  std::shared_ptr<const Received> received_;  // Until all of it has been handed over.
  int next_command_ = 0;
  int frame_weight_ = 0;
  int unanswered_ = 0;
  bool reading_ = false;
  bool advancing_ = false;
  bool client_done_ = false;
};

}  // namespace

PlayReactor* ServePlay(const Backend& backend, const Context& context) {
  const auto stream = std::make_shared<PlayStream>(backend);
  stream->Start(context);
  return stream.get();
}

}  // namespace odeon::hosting
