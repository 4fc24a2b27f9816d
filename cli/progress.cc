#include "odeon/cli/progress.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "odeon/cli/layout.h"

namespace odeon::cli {
namespace {

using std::chrono_literals::operator""ms;

}  // namespace

std::string RoughTime(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.0f} h", seconds / 3600);
}

Progress::Progress(Output& output, std::string things, std::optional<uint64_t> total)
    : output_(output),
      things_(std::move(things)),
      total_(total),
      next_note_(start_ + (output.notes_go_to_terminal() ? 500ms : 2000ms)) {}

void Progress::Update(uint64_t done) {
  const Clock::time_point now = Clock::now();
  if (now < next_note_ || done == 0) return;
  next_note_ = now + (output_.notes_go_to_terminal() ? 200ms : 10'000ms);
  const double rate = static_cast<double>(done) / seconds();
  std::string note = Grouped(done);
  if (total_) note += " of " + Grouped(*total_);
  note += " " + things_;
  if (rate >= 1) note += fmt::format(", {} a second", Grouped(std::llround(rate)));
  if (total_)
    note += fmt::format(", {} to go", RoughTime(static_cast<double>(*total_ - done) / rate));
  output_.NoteBriefly(note);
}

double Progress::seconds() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

}  // namespace odeon::cli
