#include "services/harness/test_server.h"

#include <stdexcept>
#include <utility>

namespace odeon::harness {
namespace {

template <class T>
T ValueOf(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

}  // namespace

TestServer::TestServer(ServerOptions options, Catalogue catalogue)
    : options_(std::move(options)), catalogue_(std::move(catalogue)) {
  options_.http = "127.0.0.1:0";
  options_.admin_token = kAdminToken;
  std::filesystem::create_directory(DataFolder());
  Start();
}

void TestServer::Restart(int workers) {
  Stop();
  options_.workers = workers;
  Start();
}

void TestServer::Crash(const std::function<void()>& on_copied) {
  const std::filesystem::path before = DataFolder();
  ++crashes_;
  std::filesystem::copy(before, DataFolder());
  on_copied();
  Restart();
}

void TestServer::RestartOn(const std::filesystem::path& copy) {
  ++crashes_;
  std::filesystem::copy(copy, DataFolder());
  Restart();
}

std::string TestServer::grpc_address() const { return server_->grpc_address(); }

std::string TestServer::http_address() const { return server_->http_address(); }

void TestServer::Start() {
  options_.database = database();
  store_ = std::make_shared<TappedStore>(ValueOf(OpenSqliteStore(database(), options_.sync)));
  server_ = ValueOf(Server::Start(options_, catalogue_, store_));
  client_ = std::make_unique<Client>(server_->local_address());
}

void TestServer::Stop() {
  client_.reset();
  server_.reset();
  store_.reset();
}

}  // namespace odeon::harness
