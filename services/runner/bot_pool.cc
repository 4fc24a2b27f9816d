#include "odeon/services/runner/bot_pool.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

namespace odeon::hosting {
namespace {

// Waking a thread costs more than a quick bot's move, so this many travel together.
constexpr size_t kQuickTogether = 64;

}  // namespace

BotPool::BotPool(int threads, const Limits& limits)
    : threads_(threads),
      share_(std::max<int64_t>(limits.ShareOf(threads), 1)),
      quick_{TaskPool(threads, TaskPool::Priority::kYielding)},
      searching_{TaskPool(threads, TaskPool::Priority::kLow)} {}

void BotPool::Post(Thoughts thoughts, const ThoughtsDone& done) {
  std::map<std::string, Thoughts> quick;
  for (std::shared_ptr<Thought>& thought : thoughts) {
    if (thought->searches) {
      PostTo(searching_, {std::move(thought)}, done);
      continue;
    }
    Thoughts& together = quick[thought->fixture->account];
    together.push_back(std::move(thought));
    if (together.size() == kQuickTogether) PostTo(quick_, std::exchange(together, {}), done);
  }
  for (auto& [account, rest] : quick) {
    if (!rest.empty()) PostTo(quick_, std::move(rest), done);
  }
}

void BotPool::PostTo(Lanes& lanes, Thoughts thoughts, const ThoughtsDone& done) {
  const std::string& account = thoughts.front()->fixture->account;
  // The pool runs one task at a time for each name, so an account gets a name for each thread. The
  // admin gets all, and names too, without which others would wait behind all that it has queued.
  const std::string lane =
      std::to_string(lanes.next++ % (account.empty() ? threads_ : share_)) + ' ' + account;
  lanes.pool.Post(
      [this, done, thoughts = std::move(thoughts)]() mutable {
        for (const std::shared_ptr<Thought>& thought : thoughts) thought->Think(stopping_);
        done(std::move(thoughts));
      },
      lane);
}

void BotPool::Stop() {
  stopping_ = true;
  quick_.pool.Stop();
  searching_.pool.Stop();
}

}  // namespace odeon::hosting
