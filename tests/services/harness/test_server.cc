#include "services/harness/test_server.h"

#include <cstdlib>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "games/test_games.h"
#include "odeon/services/server/server.h"

namespace odeon::harness {
namespace {

std::filesystem::path NewFolder() {
  std::string path = std::filesystem::temp_directory_path() / "odeon-services-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("cannot create " + path);
  return path;
}

template <class T>
T ValueOf(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

}  // namespace

TestServer::TestServer(int workers) : folder_(NewFolder()) {
  std::filesystem::create_directory(DataFolder());
  Start(workers);
}

TestServer::~TestServer() {
  Stop();
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void TestServer::Restart(int workers) {
  Stop();
  Start(workers);
}

void TestServer::Crash(const std::function<void()>& on_copied) {
  const std::filesystem::path before = DataFolder();
  ++crashes_;
  std::filesystem::copy(before, DataFolder());
  on_copied();
  Restart();
}

std::string TestServer::grpc_address() const { return server_->grpc_address(); }

std::string TestServer::http_address() const { return server_->http_address(); }

void TestServer::Start(int workers) {
  const ServerOptions options{
      .database = DataFolder() / "odeon.db", .http = "127.0.0.1:0", .workers = workers};
  store_ = std::make_shared<TappedStore>(ValueOf(OpenSqliteStore(options.database, options.sync)));
  server_ = ValueOf(Server::Start(options, TestGames(), store_));
  client_ = std::make_unique<Client>(server_->grpc_address());
}

void TestServer::Stop() {
  client_.reset();
  server_.reset();
  store_.reset();
}

}  // namespace odeon::harness
