#include "odeon/sdk/cpp/play_stream.h"

#include <grpcpp/completion_queue.h>

#include "odeon/sdk/cpp/connection.h"
#include "odeon/v1/game_runner.grpc.pb.h"

namespace odeon::sdk {
namespace {

// Well within the protocol's 16,384 commands and 4 MiB.
constexpr size_t kMaxFrameBytes = size_t{256} << 10U;
constexpr size_t kCommandBytes = 32;

// These are what a server that stops, or a proxy that resets the stream, may leave.
bool IsLoss(const grpc::Status& status) {
  const grpc::StatusCode code = status.error_code();
  return status.ok() || code == grpc::StatusCode::CANCELLED || code == grpc::StatusCode::INTERNAL ||
         code == grpc::StatusCode::UNKNOWN;
}

}  // namespace

struct PlayStream::Call {
  Operation write = Operation::kWrite;  // These three are the tags.
  Operation read = Operation::kRead;
  Operation finish = Operation::kFinish;
  Connection::Link link;
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  grpc::Status status;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::PlayRequest, v1::PlayResponse>> stream;
};

PlayStream::PlayStream(const Connection& connection)
    : connection_(connection), call_(std::make_unique<Call>()) {
  call_->link = connection.link();
  connection.Prepare(call_->context);
  // Its echo shows that the link is up.
  outgoing_.push_back(outgoing_memory_.New<v1::PlayRequest>());
  // Starting the call counts as a write.
  call_->stream =
      v1::GameRunner::Stub(call_->link).AsyncPlay(&call_->context, &call_->queue, &call_->write);
  StartRead();
}

PlayStream::~PlayStream() {
  Cancel();
  call_->queue.Shutdown();
  while (Await(/*block=*/true)) {
  }
}

v1::Command& PlayStream::Add(size_t text_bytes) {
  last_frame_bytes_ += kCommandBytes + text_bytes;
  if (outgoing_.empty() || last_frame_bytes_ > kMaxFrameBytes) {
    outgoing_.push_back(outgoing_memory_.New<v1::PlayRequest>());
    last_frame_bytes_ = kCommandBytes + text_bytes;
  }
  return *outgoing_.back()->add_commands();
}

void PlayStream::Flush() {
  if (!may_write_ || finishing_ || outgoing_.empty()) return;
  may_write_ = false;
  // Write serialises the frame before it returns.
  call_->stream->Write(*outgoing_.front(), &call_->write);
  outgoing_.pop_front();
  if (outgoing_.empty()) outgoing_memory_.Reset();
}

std::optional<PlayStream::Completion> PlayStream::Await(bool block) {
  void* tag = nullptr;
  bool ok = false;
  const gpr_timespec deadline =
      block ? gpr_inf_future(GPR_CLOCK_MONOTONIC) : gpr_inf_past(GPR_CLOCK_MONOTONIC);
  if (call_->queue.AsyncNext(&tag, &ok, deadline) != grpc::CompletionQueue::GOT_EVENT) {
    return std::nullopt;
  }
  return Completion{*static_cast<Operation*>(tag), ok};
}

absl::Status PlayStream::Complete(Completion completion) {
  switch (completion.operation) {
    case Operation::kWrite:
      // After a failed write the read fails too, once it has given all that had arrived.
      may_write_ = completion.ok;
      break;
    case Operation::kRead:
      if (completion.ok) {
        StartRead();
      } else {
        finishing_ = true;
        call_->stream->Finish(&call_->status, &call_->finish);
      }
      break;
    case Operation::kFinish:
      connection_.Renew(call_->link);
      return connection_.Explain(
          IsLoss(call_->status) ? grpc::Status(grpc::StatusCode::UNAVAILABLE, "it ended the stream")
                                : call_->status);
  }
  return absl::OkStatus();
}

void PlayStream::Cancel() { call_->context.TryCancel(); }

void PlayStream::StartRead() {
  incoming_memory_.Reset();
  incoming_ = incoming_memory_.New<v1::PlayResponse>();
  call_->stream->Read(incoming_, &call_->read);
}

}  // namespace odeon::sdk
