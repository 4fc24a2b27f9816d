#include "services/harness/notice_stream.h"

#include <iterator>
#include <limits>
#include <stdexcept>
#include <utility>

#include "services/harness/messages.h"

namespace odeon::harness {

bool NoticeStream::ReadFrame() {
  const std::optional<std::string> bytes = call_->Read();
  if (!bytes) return false;
  v1::PlayResponse frame;  // A WatchResponse has the same fields.
  if (!frame.ParseFromString(*bytes)) throw std::runtime_error("the server's frame is malformed");
  for (v1::Notice& notice : *frame.mutable_notices()) waiting_.push_back(std::move(notice));
  return true;
}

v1::Notice NoticeStream::Next() {
  return Next([](const v1::Notice& /*notice*/) { return true; });
}

v1::Notice NoticeStream::Next(const std::function<bool(const v1::Notice&)>& wanted) {
  for (int place = 0;; ++place) {
    while (place == std::ssize(waiting_)) {
      if (!ReadFrame()) throw std::runtime_error("the stream ended: " + call_->Finish().ToString());
    }
    if (!wanted(waiting_[place])) continue;
    v1::Notice notice = std::move(waiting_[place]);
    waiting_.erase(waiting_.begin() + place);
    return notice;
  }
}

Notices NoticeStream::Rest() {
  while (ReadFrame()) {
  }
  Notices rest(waiting_.begin(), waiting_.end());
  waiting_.clear();
  return rest;
}

absl::Status NoticeStream::Finish() {
  Rest();
  return call_->Finish();
}

Seat::Seat(std::shared_ptr<NoticeStream> stream, const std::string& token, v1::Encoding encoding)
    : stream_(std::move(stream)) {
  constexpr uint64_t kTag = 0x5ea7;
  v1::Command command;
  command.mutable_take()->set_seat_token(token);
  command.mutable_take()->set_encoding(encoding);
  command.mutable_take()->set_tag(kTag);
  Send(command);
  const v1::Notice answer = stream_->Next([&](const v1::Notice& notice) {
    return notice.seated().tag() == kTag || notice.receipt().tag() == kTag;
  });
  if (!answer.has_seated()) throw std::runtime_error("the seat is refused: " + TextOf(answer));
  handle_ = answer.handle();
  seated_ = answer.seated();
}

void Seat::Send(v1::Command command) {
  command.set_handle(handle_);
  v1::PlayRequest frame;
  *frame.add_commands() = std::move(command);
  stream_->Send(frame);
}

void Seat::Send(const std::string& text) { Send(Parse<v1::Command>(text)); }

v1::Receipt Seat::Try(const std::string& text) {
  Send(text);
  return NextReceipt();
}

v1::Receipt Seat::Act(uint32_t decision, const std::string& move) {
  v1::Command command;
  command.mutable_act()->set_decision(decision);
  command.mutable_act()->set_move(move);
  Send(command);
  return NextReceipt();
}

void Seat::Play(const std::string& move) {
  const v1::Receipt receipt = Act(NextPrompt().decision(), move);
  if (receipt.verdict() != v1::VERDICT_ACCEPTED) {
    throw std::runtime_error(move + " is refused: " + TextOf(receipt));
  }
}

void Seat::Annotate(const std::string& key, const std::string& value, bool is_public) {
  v1::Command command;
  command.mutable_annotate()->set_key(key);
  command.mutable_annotate()->set_value(value);
  command.mutable_annotate()->set_public_(is_public);
  Send(command);
}

v1::Notice Seat::Next() {
  return stream_->Next([&](const v1::Notice& notice) { return notice.handle() == handle_; });
}

v1::Receipt Seat::NextReceipt() {
  const auto is_receipt = [&](const v1::Notice& notice) {
    return notice.handle() == handle_ && notice.has_receipt();
  };
  return stream_->Next(is_receipt).receipt();
}

v1::Notice Seat::NextAfterUpdates(v1::Notice::NoticeCase expected) {
  v1::Notice notice = Next();
  while (notice.has_update()) notice = Next();
  if (notice.notice_case() != expected) throw std::runtime_error("unexpected " + TextOf(notice));
  return notice;
}

v1::Prompt Seat::NextPrompt() { return NextAfterUpdates(v1::Notice::kPrompt).prompt(); }

v1::Ended Seat::NextEnd() { return NextAfterUpdates(v1::Notice::kEnded).ended(); }

Notices Seat::News() {
  // A seat's notices come in order, so the refusal of this question marks the present.
  constexpr uint32_t kNeverGiven = std::numeric_limits<uint32_t>::max();
  v1::Command command;
  command.mutable_ask()->set_decision(kNeverGiven);
  Send(command);
  Notices news;
  for (v1::Notice notice = Next(); notice.receipt().decision() != kNeverGiven; notice = Next()) {
    news.push_back(notice);
  }
  return news;
}

Notices Seat::Rest() {
  Notices rest = {Next()};
  while (!rest.back().has_ended() && !rest.back().has_unseated()) rest.push_back(Next());
  return rest;
}

}  // namespace odeon::harness
