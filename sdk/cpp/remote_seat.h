#pragma once

#include <absl/status/status.h>

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "odeon/sdk/cpp/play_stream.h"
#include "odeon/sdk/cpp/remote_turn.h"

namespace odeon::sdk {

// As SeatClaim, but it borrows the factory and always has a seed.
struct Claim {
  std::string token;  // Empty for a player's seat.
  const ControllerFactory* make = nullptr;
  uint64_t seed = 0;
  uint64_t match_index = 0;
};

Seed SeedFor(const Claim& claim, int seat);

// A seat whose match has ended and whose controller is gone.
struct Departure {
  std::string match_id;
  uint64_t seed = 0;
  uint64_t match_index = 0;
  std::string game;
  v1::Ended told;
};

// A seat that has been taken, and its controller. Each piece of its work is Begin, Run and End.
// One lock guards all but Run, during which notices are put aside so that the view holds still.
class RemoteSeat {
 public:
  // It borrows the schema.
  RemoteSeat(uint64_t tag, Claim claim, const v1::Notice& seated, const Schema& schema,
             RemoteTurn::Asker ask);

  // Hints that a notice is coming. They change nothing.
  void PrefetchSelf() const;
  void PrefetchParts() const;

  // Takes any later notice about the seat but an acceptance, and repeats on `stream` what an
  // earlier one may have lost. An error ends the run.
  absl::Status Hear(const v1::Notice& notice, PlayStream& stream, ViewChange& scratch);
  // Its stream has gone. It sends nothing until it hears `seated` again.
  void Detach() { handle_ = 0; }

  // True, once, when there is work: the caller is then to see that Begin is called.
  bool Enlist();
  // Returns false if the work has lapsed meanwhile.
  bool Begin();
  // Calls the controller, and catches what it throws.
  void Run();
  // Adds the controller's metadata and answer to the stream, unless they are no longer wanted.
  absl::Status End(PlayStream& stream, ViewChange& scratch);

  // These two are for the turn's Asker.
  void Ask(const v1::Ask& ask, PlayStream& stream) const;
  std::vector<ValueRun> AwaitOptions(const v1::Ask& ask, std::unique_lock<std::mutex>& lock);
  // Tells a running controller that its answer is not wanted.
  void Cancel();

  // The match has ended and the controller is gone.
  bool done() const { return done_; }
  // The controller took long over its last turn.
  bool slow() const { return slow_; }
  void set_slow(bool slow) { slow_ = slow; }
  bool cancelled() const { return turn_.cancelled(); }
  uint64_t tag() const { return tag_; }
  // It is on no stream, and has not heard of its match's end.
  bool adrift() const { return handle_ == 0 && !told_; }
  int seat() const { return turn_.seat(); }
  const std::string& match_id() const { return match_id_; }
  const Claim& claim() const { return claim_; }
  // Once it is done.
  Departure Depart() &&;

 private:
  enum class Stage : uint8_t { kIdle, kEnlisted, kRunning };

  // A question that the controller is waiting on.
  struct Question {
    const v1::Ask& ask;
    std::condition_variable answered;
    std::optional<std::vector<ValueRun>> options;
  };

  bool Cancels(const v1::Notice& notice) const;
  void Apply(const v1::Notice& notice, PlayStream& stream, ViewChange& scratch);
  absl::Status HearRefusal(const v1::Receipt& receipt);
  void Reply(std::vector<ValueRun> options);
  void CallController();
  void Send(PlayStream& stream) const;
  v1::Command& Command(PlayStream& stream, size_t text_bytes = 0) const;
  absl::Status Failure(absl::StatusCode code, const std::string& what) const;

  Claim claim_;
  std::string match_id_;
  std::string commitment_;  // Until the controller has it.
  uint64_t tag_;
  uint32_t handle_;
  bool real_time_;
  Stage stage_ = Stage::kIdle;
  bool prompted_ = false;
  bool ended_ = false;
  bool done_ = false;
  bool slow_ = false;
  RemoteTurn turn_;
  std::unique_ptr<Controller> controller_;
  Answer answer_;
  uint32_t answered_ = 0;  // The decision that `answer_` is for.
  std::optional<v1::Ended> told_;
  absl::Status thrown_;
  std::vector<v1::Notice> put_aside_;
  Question* question_ = nullptr;
};

}  // namespace odeon::sdk
