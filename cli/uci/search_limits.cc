#include "odeon/cli/uci/search_limits.h"

#include <fmt/core.h>

#include <algorithm>

namespace odeon::cli::uci {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

constexpr milliseconds kDefaultMovetime(100);
// For the engine to stop, and for its move to reach the server.
constexpr microseconds kMargin = milliseconds(50);
constexpr std::chrono::seconds kOvertime(10);
constexpr std::chrono::seconds kDefaultTimeout(60);

// Never 0, which engines take for no limit.
milliseconds WithMargin(microseconds time) {
  return std::max(std::chrono::floor<milliseconds>(time - std::min(kMargin, time / 2)),
                  milliseconds(1));
}

}  // namespace

Search PlanSearch(const SearchLimits& limits, const Turn& turn) {
  const std::optional<microseconds> bank = turn.bank();
  const std::optional<microseconds> left = turn.time_left();
  std::optional<milliseconds> movetime = limits.movetime;
  Search search{.go = "go", .stop_after = limits.timeout};
  if (left) {
    const milliseconds most = WithMargin(*left);
    // Beside a bank, some engines would spend the whole limit on every move. There "stop" keeps it.
    if (movetime || !bank) movetime = std::min(movetime.value_or(most), most);
    search.stop_after = std::min<microseconds>(limits.timeout.value_or(most), most);
  } else {
    if (!movetime && !limits.nodes && !limits.depth) movetime = kDefaultMovetime;
    if (!limits.timeout) search.stop_after = movetime ? *movetime + kOvertime : kDefaultTimeout;
  }

  if (bank) {
    // A turn has only its own seat's bank, and some engines need both times.
    search.go += fmt::format(" wtime {0} btime {0}", WithMargin(*bank).count());
    const int64_t increment = std::chrono::floor<milliseconds>(turn.increment()).count();
    if (increment > 0) search.go += fmt::format(" winc {0} binc {0}", increment);
  }
  if (limits.nodes) search.go += fmt::format(" nodes {}", *limits.nodes);
  if (limits.depth) search.go += fmt::format(" depth {}", *limits.depth);
  if (movetime) search.go += fmt::format(" movetime {}", movetime->count());
  return search;
}

}  // namespace odeon::cli::uci
