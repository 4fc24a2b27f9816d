#include <fmt/core.h>

#include <optional>
#include <utility>

#include "odeon/services/server/list_stream.h"
#include "odeon/services/server/streams.h"
#include "odeon/services/server/world_works.h"
#include "odeon/services/worlds/world_text.h"

namespace odeon::hosting {
namespace {

constexpr Need kToAdd{.access = Access::kMakers, .stream = true};

// A stream of `Item`s, which tells how its work is going.
template <class Reactor, class Item>
class WorkStream : public ListStream<Reactor> {
 protected:
  explicit WorkStream(const Backend& backend) : ListStream<Reactor>(backend, StreamKind::kWatch) {}

  WorldWorks& works() const { return this->backend().world_works; }

  void SendItem(const Item& item) {
    std::string frame;
    AppendToFrame(item, frame);
    this->Send(std::move(frame));
  }

  // Runs `work(asker)` in the caller's turn. An error that it returns ends the stream.
  template <class Work>
  void Post(TaskPool& pool, Work work) {
    // If the pool drops the task, this ends the stream.
    Reply fail([self = this->shared_from_this()](const absl::Status& status) {
      if (!status.ok()) self->Close(status);
    });
    pool.Post(
        [this, work, fail = std::move(fail)]() mutable {
          const Asker asker{this->caller(), [this] { return this->closed() || works().stopping; },
                            [this](const v1::WorldProgress& progress) { Tell(progress); }};
          const absl::Status status =
              asker.cancelled() ? absl::CancelledError() : Attempt([&] { return work(asker); });
          fail(!status.ok() && works().stopping ? Reply::Stopping() : status);
        },
        this->caller().account);
  }

  void TellOfWaiting() {
    v1::WorldProgress progress;
    progress.set_stage(v1::WorldProgress::STAGE_WAITING);
    Tell(progress);
  }

 private:
  void Tell(const v1::WorldProgress& progress) {
    Item item;
    *item.mutable_progress() = progress;
    SendItem(item);
  }

  void OnClosed() override {}
};

// One that ends with a stored world.
template <class Reactor>
class MakingStream : public WorkStream<Reactor, v1::WorldReport> {
 protected:
  using WorkStream<Reactor, v1::WorldReport>::WorkStream;

  template <class Function>
  void Make(Function make) {
    this->TellOfWaiting();
    this->Post(this->works().making, [this, make](const Asker& asker) {
      const absl::StatusOr<v1::StoredWorld> world = make(asker);
      if (!world.ok()) return world.status();
      v1::WorldReport report;
      *report.mutable_world() = *world;
      this->SendItem(report);
      this->Close(absl::OkStatus());
      return absl::OkStatus();
    });
  }
};

class AddStream final : public MakingStream<PlayReactor> {
 public:
  explicit AddStream(const Backend& backend)
      : MakingStream(backend), upload_(backend.limits.world_bytes) {}

  void Start(const Context& context) {
    if (Open(context, kToAdd)) ReadOn();
  }

 private:
  void ReadOn() {
    IfOpen([&] { StartRead(&read_); });
  }

  void OnReadDone(bool ok) override {
    if (!ok) return Close(absl::InvalidArgumentError("the upload ended without its last frame"));
    v1::AddWorldRequest frame;
    const int64_t before = upload_.bytes();
    absl::Status status = Parse(read_, frame)
                              ? upload_.Take(frame)
                              : absl::InvalidArgumentError("this is no AddWorldRequest");
    pass()->Charge(upload_.bytes() - before);
    if (status.ok()) status = pass()->CheckMemory();
    if (!status.ok()) return Close(status);
    if (!frame.last()) return ReadOn();
    Make([this](const Asker& asker) { return works().worlds.Add(asker, upload_); });
  }

  grpc::ByteBuffer read_;
  Upload upload_;
};

class GenerateStream final : public MakingStream<WatchReactor> {
 public:
  explicit GenerateStream(const Backend& backend) : MakingStream(backend) {}

  void Start(const Context& context, grpc::ByteBuffer bytes) {
    if (!Open(context, kToAdd)) return;
    pass()->Charge(static_cast<int64_t>(bytes.Length()));
    if (!Parse(bytes, request_)) {
      return Close(absl::InvalidArgumentError("this is no GenerateWorldRequest"));
    }
    Make([this](const Asker& asker) { return works().worlds.Generate(asker, request_); });
  }

 private:
  v1::GenerateWorldRequest request_;
};

// Sends some pieces, and then more once the client has caught up.
class ChunkStream final : public WorkStream<WatchReactor, v1::WorldPiece> {
 public:
  explicit ChunkStream(const Backend& backend) : WorkStream(backend) {}

  void Start(const Context& context, grpc::ByteBuffer bytes) {
    if (!Open(context, {.access = Access::kMembers, .stream = true})) return;
    pass()->Charge(static_cast<int64_t>(bytes.Length()));
    if (!Parse(bytes, request_)) {
      return Close(absl::InvalidArgumentError("this is no StreamWorldRequest"));
    }
    TellOfWaiting();
    Post(works().viewing, [this](const Asker& asker) {
      absl::StatusOr<ChunkCursor> cursor = works().worlds.Stream(asker, request_);
      if (!cursor.ok()) return cursor.status();
      pass()->Charge(cursor_.emplace(*std::move(cursor)).bytes());
      return SendSome();
    });
  }

 private:
  static constexpr size_t kFrameBytes = 256 * kKiB;
  static constexpr int64_t kCaughtUpBytes = 32 * kKiB;

  absl::Status SendSome() {
    if (absl::Status room = pass()->CheckMemory(); !room.ok()) return room;
    std::string frame;
    while (!cursor_->done() && frame.size() < kFrameBytes) {
      const v1::WorldPiece piece = cursor_->Next();
      AppendToFrame(piece, frame);
    }
    if (std::ssize(frame) > backend().limits.message_bytes) {
      return absl::ResourceExhaustedError(
          fmt::format("one thing in the level is over the limit of {} bytes a message; download "
                      "the world instead",
                      backend().limits.message_bytes));
    }
    Send(std::move(frame));
    if (cursor_->done()) {
      cursor_.reset();
      Close(absl::OkStatus());
    } else {
      wants_more_ = true;
      OnDrained();
    }
    return absl::OkStatus();
  }

  void OnDrained() override {
    if (unsent_bytes() > kCaughtUpBytes || !wants_more_.exchange(false)) return;
    Post(works().viewing, [this](const Asker&) { return SendSome(); });
  }

  v1::StreamWorldRequest request_;
  std::optional<ChunkCursor> cursor_;
  std::atomic<bool> wants_more_ = false;
};

}  // namespace

PlayReactor* ServeAddWorld(const Backend& backend, const Context& context) {
  return Started<AddStream>(backend, context);
}

WatchReactor* ServeGenerateWorld(const Backend& backend, const Context& context,
                                 const grpc::ByteBuffer& request) {
  return Started<GenerateStream>(backend, context, request);
}

WatchReactor* ServeStreamWorld(const Backend& backend, const Context& context,
                               const grpc::ByteBuffer& request) {
  return Started<ChunkStream>(backend, context, request);
}

}  // namespace odeon::hosting
