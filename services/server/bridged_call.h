#pragma once

#include <grpcpp/client_context.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/support/client_callback.h>

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "odeon/services/http/web_socket.h"

namespace odeon::hosting {

// One gRPC call of any kind, in bytes. It is used on the thread that `post` leads to, tells its
// owner there, and lives until gRPC is done with it.
class BridgedCall final : public grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>,
                          public std::enable_shared_from_this<BridgedCall> {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    // No other comes until ReadMore().
    virtual void OnResponse(uint32_t call, std::string message) = 0;
    // That many bytes of requests have been passed on or dropped.
    virtual void OnRequestsGone(int64_t bytes) = 0;
    virtual void OnStatus(uint32_t call, const grpc::Status& status) = 0;
  };

  // What a queued request is reckoned to take besides its own bytes.
  static constexpr int64_t kRequestBytes = 64;

  // `lease` is held until gRPC is done.
  BridgedCall(uint32_t number, Owner& owner, Post post, std::shared_ptr<void> lease)
      : number_(number), owner_(&owner), post_(std::move(post)), lease_(std::move(lease)) {}

  void Start(grpc::GenericStub& stub, const std::string& method,
             const std::map<std::string, std::string>& headers);
  // Returns the bytes that it has queued.
  int64_t Write(std::optional<std::string> message, bool last);
  void ReadMore();
  // The owner hears nothing more. Returns the bytes that were still queued.
  int64_t Abandon();

 private:
  void OnReadDone(bool ok) override;
  void OnWriteDone(bool ok) override;
  void OnDone(const grpc::Status& status) override;

  void WriteNext();
  void Written(bool ok);
  void Received(bool ok);
  // After this no operation may start.
  void Release();

  const uint32_t number_;
  Owner* owner_;
  const Post post_;
  std::shared_ptr<void> lease_;
  std::shared_ptr<BridgedCall> self_;
  grpc::ClientContext context_;
  grpc::ByteBuffer response_;
  grpc::ByteBuffer request_;
  std::deque<std::string> requests_;  // The first is being written.
  int64_t queued_bytes_ = 0;
  bool ended_ = false;  // It takes no more requests.
  bool released_ = false;
};

}  // namespace odeon::hosting
