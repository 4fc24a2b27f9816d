#pragma once

#include <absl/status/status.h>
#include <google/protobuf/arena.h>
#include <odeon/client.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "odeon/v1/game_runner.pb.h"

namespace odeon::sdk {

// One call of Play. It has no thread: whoever calls Await does the reading, so that a prompt is
// answered on the thread that took it from the socket.
//
// Await and Cancel may run beside the other methods. Those need one lock, and only one thread at a
// time may be between Await and Complete.
class PlayStream {
 public:
  enum class Operation : uint8_t { kWrite, kRead, kFinish };

  struct Completion {
    Operation operation;
    bool ok;
  };

  // It borrows the connection.
  explicit PlayStream(const Connection& connection);
  ~PlayStream();

  // A command for the next frame, to be filled in with about `text_bytes` of text.
  v1::Command& Add(size_t text_bytes = 0);
  // Sends what was added, unless a frame is on its way.
  void Flush();

  // The next operation to complete. Unless `block`, nothing if none has.
  std::optional<Completion> Await(bool block);
  // What was read, between a read's completion and Complete.
  const v1::PlayResponse& frame() const { return *incoming_; }
  // Starts whatever follows. An error says why the stream has ended; await nothing more then.
  absl::Status Complete(Completion completion);

  // Ends the stream, which wakes Await.
  void Cancel();

 private:
  struct Call;

  // An arena that keeps its first block, so that a frame of usual size allocates nothing.
  class FrameMemory {
   public:
    template <class Message>
    Message* New() {
      return Message::default_instance().New(&arena_);
    }
    void Reset() { arena_.Reset(); }

   private:
    static constexpr size_t kBlockBytes = size_t{2} << 20U;

    using Block = std::array<char, kBlockBytes>;

    std::unique_ptr<Block> block_ = std::make_unique_for_overwrite<Block>();
    google::protobuf::Arena arena_{block_->data(), kBlockBytes};
  };

  void StartRead();

  const Connection& connection_;
  FrameMemory incoming_memory_;
  FrameMemory outgoing_memory_;
  v1::PlayResponse* incoming_ = nullptr;
  std::deque<v1::PlayRequest*> outgoing_;
  size_t last_frame_bytes_ = 0;
  bool may_write_ = false;
  bool finishing_ = false;
  std::unique_ptr<Call> call_;
};

}  // namespace odeon::sdk
