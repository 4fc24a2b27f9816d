#pragma once

#include <absl/status/statusor.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include "odeon/storage/postgres/connection.h"

namespace odeon::postgres {

// Connections to one database, opened as they are needed. Safe on any thread.
class Database {
 public:
  struct Options {
    std::string url;
    // For the server to go on with an answer.
    std::chrono::milliseconds patience = std::chrono::seconds(15);
    // A transaction of ours that stands still for this long is ended, and so frees its shard.
    std::chrono::milliseconds idle_limit = std::chrono::seconds(60);
    // Others use it too, so a recent draft of a world may be theirs, and is not listed.
    bool shared = false;
  };

  // Creates or migrates the tables. An error's message is one line for a user.
  static absl::StatusOr<std::shared_ptr<Database>> Open(Options options);

  explicit Database(Options options) : options_(std::move(options)) {}

  const Options& options() const { return options_; }
  const std::string& secret() const { return secret_; }

  // Gives `work(connection)`, or what failed in it, as a Status or a StatusOr.
  template <class Work, class Result = std::invoke_result_t<Work, Connection&>>
  auto With(const Work& work)
      -> std::conditional_t<std::is_void_v<Result>, absl::Status, absl::StatusOr<Result>> {
    try {
      std::unique_ptr<Connection> connection = Take();
      if constexpr (std::is_void_v<Result>) {
        work(*connection);
        GiveBack(std::move(connection));
        return absl::OkStatus();
      } else {
        Result result = work(*connection);
        GiveBack(std::move(connection));
        return result;
      }
    } catch (const Failure& failure) {
      return failure.status;
    }
  }

  // The same, all or nothing. A failure closes the connection, which rolls back.
  template <class Work>
  auto InTransaction(const Work& work) {
    return With([&](Connection& connection) {
      connection.RunScript("BEGIN");
      if constexpr (std::is_void_v<decltype(work(connection))>) {
        work(connection);
        connection.RunScript("COMMIT");
      } else {
        auto result = work(connection);
        connection.RunScript("COMMIT");
        return result;
      }
    });
  }

  // As With, for what a running match needs: it waits while the database is away.
  template <class Work>
  auto Patiently(const Work& work) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(200))) {
      auto result = With(work);
      if (!absl::IsUnavailable(result.status()) || given_up_) return result;
    }
  }

  // For a change that other nodes keep in memory. `revision` is the column that counts such.
  absl::Status Change(const char* revision, const std::function<void(Connection&)>& work);

  // Called after each such change, on its thread. Set it before any is made.
  void OnChange(std::function<void()> call) { on_change_ = std::move(call); }

  // From now on nobody is to wait for a database that is away.
  void GiveUp() { given_up_ = true; }
  bool given_up() const { return given_up_; }

 private:
  std::unique_ptr<Connection> Take();
  void GiveBack(std::unique_ptr<Connection> connection);

  const Options options_;
  std::string secret_;
  std::function<void()> on_change_;
  std::atomic<bool> given_up_ = false;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace odeon::postgres
