#include "odeon/services/server/bridged_call.h"

#include <utility>
#include <vector>

namespace odeon::hosting {
namespace {

std::string BytesOf(const grpc::ByteBuffer& buffer) {
  std::vector<grpc::Slice> slices;
  std::string bytes;
  if (!buffer.Dump(&slices).ok()) return bytes;
  bytes.reserve(buffer.Length());
  for (const grpc::Slice& slice : slices) bytes.append(slice.begin(), slice.end());
  return bytes;
}

}  // namespace

void BridgedCall::Start(grpc::GenericStub& stub, const std::string& method,
                        const std::map<std::string, std::string>& headers) {
  self_ = shared_from_this();
  for (const auto& [key, value] : headers) context_.AddMetadata(key, value);
  stub.PrepareBidiStreamingCall(&context_, method, {}, this);
  // Operations start outside gRPC's reactions, so it must be told when there are no more.
  AddHold();
  StartRead(&response_);
  StartCall();
}

int64_t BridgedCall::Write(std::optional<std::string> message, bool last) {
  if (ended_ || released_) return 0;
  const bool idle = requests_.empty();
  const int64_t bytes = message ? std::ssize(*message) + kRequestBytes : 0;
  if (message) requests_.push_back(*std::move(message));
  queued_bytes_ += bytes;
  ended_ = last;
  if (idle) WriteNext();
  return bytes;
}

void BridgedCall::ReadMore() {
  if (!released_) StartRead(&response_);
}

int64_t BridgedCall::Abandon() {
  owner_ = nullptr;
  context_.TryCancel();
  Release();
  return queued_bytes_;
}

void BridgedCall::OnReadDone(bool ok) {
  post_([self = shared_from_this(), ok] { self->Received(ok); });
}

void BridgedCall::OnWriteDone(bool ok) {
  post_([self = shared_from_this(), ok] { self->Written(ok); });
}

void BridgedCall::OnDone(const grpc::Status& status) {
  const std::shared_ptr<void> lease = std::move(lease_);
  const std::shared_ptr<BridgedCall> self = std::move(self_);
  post_([self, status] {
    if (self->owner_ != nullptr) self->owner_->OnStatus(self->number_, status);
  });
}

void BridgedCall::WriteNext() {
  if (released_) return;
  if (requests_.empty()) {
    if (ended_) StartWritesDone();
    return;
  }
  const grpc::Slice slice(requests_.front());
  request_ = grpc::ByteBuffer(&slice, 1);
  StartWrite(&request_);
}

void BridgedCall::Written(bool ok) {
  if (owner_ == nullptr) return;
  // After a failure the status follows, and no other request can go.
  const int64_t gone = ok ? std::ssize(requests_.front()) + kRequestBytes : queued_bytes_;
  queued_bytes_ -= gone;
  request_.Clear();
  if (ok) {
    requests_.pop_front();
    WriteNext();
  } else {
    requests_.clear();
    ended_ = true;
  }
  owner_->OnRequestsGone(gone);
}

void BridgedCall::Received(bool ok) {
  if (!ok) return Release();
  std::string message = BytesOf(response_);
  response_.Clear();
  if (owner_ != nullptr) owner_->OnResponse(number_, std::move(message));
}

void BridgedCall::Release() {
  if (!std::exchange(released_, true)) RemoveHold();
}

}  // namespace odeon::hosting
