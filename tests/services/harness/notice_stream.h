#pragma once

// A client's end of Play and Watch. Whatever does not get what it waits for throws.

#include <absl/status/status.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/v1/game_runner.pb.h"
#include "services/harness/channel.h"

namespace odeon::harness {

using Notices = std::vector<v1::Notice>;

// The notices of one Play or Watch call, which are kept until they are asked for.
class NoticeStream {
 public:
  explicit NoticeStream(std::unique_ptr<Call> call) : call_(std::move(call)) {}

  Call& call() { return *call_; }
  void Send(const v1::PlayRequest& frame) { call_->Write(frame.SerializeAsString()); }

  v1::Notice Next();
  // The first that is wanted. The others keep their order.
  v1::Notice Next(const std::function<bool(const v1::Notice&)>& wanted);
  // Whether Next would have to wait.
  bool IsQuiet() { return waiting_.empty() && !call_->CanRead(); }
  // All that is left, once the server has ended the call.
  Notices Rest();
  // Drops what is left.
  absl::Status Finish();

 private:
  bool ReadFrame();

  std::unique_ptr<Call> call_;
  std::deque<v1::Notice> waiting_;
};

// A seat on a Play stream.
class Seat {
 public:
  // Takes the seat. `seated` is the only notice that this uses up.
  Seat(std::shared_ptr<NoticeStream> stream, const std::string& token,
       v1::Encoding encoding = v1::ENCODING_PLAIN);

  NoticeStream& stream() const { return *stream_; }
  uint32_t handle() const { return handle_; }
  const v1::Seated& seated() const { return seated_; }

  // Each adds the handle. Text is a Command's.
  void Send(v1::Command command);
  void Send(const std::string& text);
  // Sends, and returns the seat's next receipt.
  v1::Receipt Try(const std::string& text);
  v1::Receipt Act(uint32_t decision, const std::string& move);
  // Answers the next prompt, and requires that the move is accepted.
  void Play(const std::string& move);
  void Annotate(const std::string& key, const std::string& value, bool is_public = false);

  v1::Notice Next();
  // The other notices stay where they are.
  v1::Receipt NextReceipt();
  // These two drop the updates before them.
  v1::Prompt NextPrompt();
  v1::Ended NextEnd();
  // Of a live match: all that the server has had to tell the seat up to now.
  Notices News();
  // Up to and including `ended` or `unseated`.
  Notices Rest();

 private:
  v1::Notice NextAfterUpdates(v1::Notice::NoticeCase expected);

  std::shared_ptr<NoticeStream> stream_;
  uint32_t handle_ = 0;
  v1::Seated seated_;
};

}  // namespace odeon::harness
