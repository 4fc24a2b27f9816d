#include "odeon/cli/tournaments/mistakes.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "odeon/cli/layout.h"

namespace odeon::cli {
namespace {

constexpr size_t kMostTold = 100;

// "bot" for "entrants[2].bot", and nothing for "entrants[2]".
std::string LeadOf(const std::string& path) {
  if (path.empty() || path.ends_with(']')) return "";
  const size_t item = path.rfind("].");
  return path.substr(item == std::string::npos ? 0 : item + 2) + ": ";
}

}  // namespace

void Mistakes::Add(const std::string& path, const std::string& problem) {
  std::string holder = path;
  while (!holder.empty() && !places_.contains(holder)) {
    const size_t end = holder.find_last_of(".[");
    holder.resize(end == std::string::npos ? 0 : end);
  }
  const bool is_plain = file_.empty() && (path == "game" || path.starts_with("entrants"));
  Add(holder.empty() ? Place{file_} : places_.at(holder), (is_plain ? "" : LeadOf(path)) + problem);
}

void Mistakes::Add(const Place& place, const std::string& problem) {
  found_.push_back({place, problem});
}

void Mistakes::AddPlaced(const absl::Status& error) { Add(Place(), std::string(error.message())); }

absl::Status Mistakes::Tell(Output& output) const {
  if (found_.empty()) return absl::OkStatus();
  const auto text = [](const Found& each) {
    if (each.place.file.empty()) return each.problem;
    return fmt::format("{}:{}: {}", each.place.file, each.place.line, each.problem);
  };
  if (file_.empty()) return absl::InvalidArgumentError(text(found_.front()));
  std::vector<Found> sorted = found_;
  std::ranges::stable_sort(sorted, {}, [&](const Found& each) {
    return std::tuple(each.place.file != file_, each.place.file, each.place.line);
  });
  for (const Found& each : std::span(sorted).first(std::min(sorted.size(), kMostTold))) {
    output.Note(text(each));
  }
  return absl::FailedPreconditionError(
      fmt::format("{} has {}", file_, Counted(found_.size(), "mistake", "mistakes")));
}

}  // namespace odeon::cli
