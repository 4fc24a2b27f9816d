#include "odeon/services/tournaments/office.h"

#include <deque>
#include <optional>
#include <utility>

#include "odeon/services/runner/awaiting.h"

namespace odeon::tournaments {

absl::Status Office::Open(const Grounds& grounds, int64_t id, bool was_running) {
  absl::StatusOr<std::unique_ptr<Director>> director =
      Director::Load(grounds, id, was_running, inbox_);
  if (!director.ok()) return director.status();
  at_rest_ = (*director)->at_rest();
  thread_ = std::jthread([this, director = *std::move(director)] { Run(*director); });
  return absl::OkStatus();
}

void Office::Close() {
  inbox_->Close();
  if (thread_.joinable()) thread_.join();
}

void Office::Run(Director& director) {
  std::deque<Errand> errands;
  for (bool open = true; open; errands.clear()) {
    const hosting::Instant next = director.Work();
    at_rest_ = director.at_rest();
    inbox_->Wait(next == hosting::Instant::max() ? std::nullopt
                                                 : std::optional(next - hosting::SteadyNow()));
    open = inbox_->TakeAll(errands);
    for (Errand& errand : errands) errand(director);
  }
}

absl::Status Office::Visit(absl::FunctionRef<absl::Status(Director&)> visit) {
  return hosting::Await([&](hosting::Reply reply) {
    Post([this, visit, reply = std::move(reply)](Director& director) mutable {
      absl::Status status = director.Settle();
      if (status.ok()) status = visit(director);
      if (status.ok()) status = director.Settle();
      at_rest_ = director.at_rest();
      reply(std::move(status));
    });
  });
}

}  // namespace odeon::tournaments
