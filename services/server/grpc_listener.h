#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server.h>

#include <memory>
#include <string>
#include <vector>

#include "odeon/proto/address.h"
#include "odeon/services/server/backend.h"
#include "odeon/services/server/server.h"

namespace odeon::hosting {

// `options.listen`, if a server may listen there with those options.
absl::StatusOr<Address> ListeningAddress(const ServerOptions& options);

// The services, health and reflection, on their ports. It borrows the backend.
class GrpcListener {
 public:
  static absl::StatusOr<std::unique_ptr<GrpcListener>> Start(const ServerOptions& options,
                                                             const Backend& backend);
  void SetServing(bool serving);
  // Waits for the calls under way, and a moment for clients to read the ends of their streams.
  void Stop();

  // To the services, from inside this process.
  std::shared_ptr<grpc::Channel> InsideChannel();

  // As Server gives them.
  const std::string& address() const { return address_; }
  const std::string& local_address() const { return local_address_; }

 private:
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
  std::string local_address_;
};

}  // namespace odeon::hosting
