#include "odeon/cli/tournaments/live_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "odeon/cli/layout.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/progress.h"
#include "odeon/cli/tournaments/standings.h"

namespace odeon::cli {
namespace {

constexpr std::chrono::seconds kLineInterval(10);
constexpr uint64_t kBarColumns = 40;

}  // namespace

void LiveTable::Show(const v1::Tournament& tournament) {
  if (tournament.stage() == v1::STAGE_FINISHED) return;
  output_.notes_go_to_terminal() ? Draw(tournament) : Log(tournament);
}

std::string LiveTable::ProgressBar(const v1::Tournament& tournament) {
  const uint32_t done = tournament.games_done();
  const uint32_t planned = tournament.games_planned();
  if (!start_ || tournament.stage() != v1::STAGE_RUNNING || done < start_->games) {
    start_ = {Clock::now(), done};
  }
  if (planned == 0 || done > planned) return "";
  std::string bar = fmt::format("[{:.<{}}] {}%", std::string(kBarColumns * done / planned, '#'),
                                kBarColumns, uint64_t{100} * done / planned);
  const double seconds = std::chrono::duration<double>(Clock::now() - start_->time).count();
  if (seconds >= 1 && done > start_->games) {
    bar += ", " + RoughTime(seconds * (planned - done) / (done - start_->games)) + " to go";
  }
  return bar + "\n";
}

void LiveTable::Draw(const v1::Tournament& tournament) {
  std::string text = Headline(tournament) + "\n" + ProgressBar(tournament);
  if (!tournament.remark().empty()) text += PrintableLine(tournament.remark()) + "\n";
  if (tournament.has_sprt()) text += TestLine(tournament.sprt()) + "\n";
  text += "\n";
  const int entrants = tournament.standings_size();
  const int room = Output::BriefLines() - static_cast<int>(std::ranges::count(text, '\n')) - 1;
  const int rows = entrants <= room ? entrants : std::max(0, room - 1);
  text += StandingsText(tournament, rows);
  if (rows < entrants) text += "and " + Grouped(entrants - rows) + " more\n";
  output_.ShowBriefly(text);
}

void LiveTable::Log(const v1::Tournament& tournament) {
  const bool is_news = std::exchange(logged_stage_, tournament.stage()) != tournament.stage();
  if (!is_news && Clock::now() < next_line_) return;
  next_line_ = Clock::now() + kLineInterval;
  std::string line = Headline(tournament);
  if (tournament.has_sprt()) line += "; " + TestLine(tournament.sprt());
  if (!tournament.remark().empty()) line += "; " + tournament.remark();
  output_.Note(line);
}

}  // namespace odeon::cli
