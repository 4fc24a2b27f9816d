#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/server_context.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>

#include "odeon/services/players/players.h"
#include "odeon/services/runner/budget.h"
#include "odeon/services/runner/caller.h"

namespace odeon::hosting {

// Who may make a call. Guests count only where the server admits them.
enum class Access : uint8_t {
  kEveryone,
  kMembers,  // A seat's token counts only for a call about its own match, and else as no token.
  kMakers,   // Players, and guests of a server on loopback.
  kAdmin,
};

struct Need {
  Access access = Access::kAdmin;
  std::string_view match_id;  // Of the one match that the call is about, if there is one.
  bool stream = false;
};

// Tells who is calling, and lets the call in if the caller may make it and is within its share.
// Safe on any thread.
class Gate {
  // What is under way.
  struct Tab {
    std::atomic<int64_t> calls = 0;
    std::atomic<int64_t> streams = 0;
    std::atomic<int64_t> bytes = 0;

    std::atomic<int64_t>& count(bool stream) { return stream ? streams : calls; }
  };

 public:
  // Counts against its caller's share for as long as it lives.
  class Pass {
   public:
    Pass(Gate& gate, Caller caller, std::stop_token revoked, bool stream);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    const Caller& caller() const { return caller_; }
    const std::stop_token& revoked() const { return revoked_; }

    // Of the caller, with this one.
    int64_t streams() const { return tab_->streams; }

    // For memory that the call holds. A negative charge gives back, as does the pass's end.
    void Charge(int64_t bytes);
    // ResourceExhausted if the caller's calls, or all, hold too much memory.
    absl::Status CheckMemory() const;

   private:
    friend class Gate;

    Gate& gate_;
    const Caller caller_;
    const std::stop_token revoked_;
    const bool stream_;
    Tab* tab_;
    absl::Status over_count_;
    std::atomic<int64_t> bytes_ = 0;
  };

  struct Parts {
    const Limits& limits;
    Budget& budget;
    const Players& players;
    SeatTokens seat_tokens;
    std::string admin_token_hash;
    bool guests = false;
    bool loopback = false;
  };

  explicit Gate(Parts parts);

  // `bytes` is the size of the request.
  absl::StatusOr<std::shared_ptr<Pass>> Admit(const grpc::ServerContextBase& context, Need need,
                                              int64_t bytes = 0);

  // A WebSocket counts as a stream of its address, and each of its calls is admitted like any
  // other.
  absl::StatusOr<std::shared_ptr<Pass>> AdmitSocket(std::string_view peer);
  // With these, a call from inside this process counts as one from that address.
  std::map<std::string, std::string> HeadersOnBehalfOf(const std::string& peer) const;

 private:
  std::string AccountOf(const grpc::ServerContextBase& context) const;
  absl::StatusOr<std::shared_ptr<Pass>> Count(Caller caller, std::stop_token revoked, bool stream,
                                              int64_t bytes);
  absl::StatusOr<Caller> Identify(const grpc::ServerContextBase& context,
                                  std::stop_token& revoked) const;
  absl::Status Authorise(const Caller& caller, Need need) const;

  const Parts parts_;
  const std::string inside_key_;
  std::mutex mutex_;
  Tab all_;
  std::map<std::string, Tab> tabs_;  // By account.
};

// The account of a caller without a name, from gRPC's spelling of its address.
std::string AccountAt(std::string_view peer);

}  // namespace odeon::hosting
