#pragma once

#include <map>
#include <string>
#include <tuple>

#include "odeon/storage/store.h"
#include "odeon/v1/play.pb.h"

namespace odeon::simulation {

struct Tally {
  int64_t acknowledged = 0;
  int64_t crashes = 0;
  int64_t crashes_with_all_live = 0;
  int64_t finished = 0;
  int64_t forfeits = 0;
  int64_t aborts = 0;
  int64_t late_answers = 0;
  int64_t refusals = 0;
  uint64_t trace = 0;  // A hash of every stored result and time.

  Tally& operator+=(const Tally& other);
};

// Holds all that clients were told against the rest of it, and at the end against the store. It
// throws std::runtime_error at the first contradiction.
class Audit {
 public:
  // The match, the seat and its decision.
  using Decision = std::tuple<std::string, uint32_t, uint32_t>;

  void Prompted(const Decision& decision, const v1::Prompt& prompt);
  void Accepted(const Decision& decision, const std::string& move, uint64_t charged_micros);
  void Ended(const std::string& match_id, const v1::Ended& ended);

  // Once `matches` should have ended.
  void Close(Store& store, int matches);

  size_t ended() const { return ends_.size(); }
  Tally& tally() { return tally_; }

 private:
  void Replay(Store& store, const MatchRecord& record);

  std::map<Decision, std::string> prompts_;
  std::map<Decision, std::string> receipts_;
  std::map<std::string, std::string> ends_;
  Tally tally_;
};

void Require(bool holds, const std::string& what);

}  // namespace odeon::simulation
