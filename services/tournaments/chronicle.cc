#include "odeon/services/tournaments/chronicle.h"

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace odeon::tournaments {
namespace {

constexpr int kActsInPage = 64;
constexpr int kResultsInPage = 16'384;

absl::Status Damaged() { return absl::DataLossError("the tournament's record is damaged"); }

}  // namespace

Chronicle::Chronicle(TournamentStore& store, int64_t id, log::v1::Founding founding)
    : store_(store), id_(id), ledger_(std::move(founding)) {}

absl::StatusOr<int64_t> Chronicle::Begin(TournamentStore& store,
                                         const log::v1::Founding& founding) {
  log::v1::Acts acts;
  *acts.add_acts()->mutable_founding() = founding;
  return store.AddTournament(founding.plan().name(), acts.SerializeAsString());
}

absl::StatusOr<log::v1::Founding> Chronicle::FoundingOf(TournamentStore& store, int64_t id) {
  const absl::StatusOr<std::vector<std::string>> first = store.Acts(id, 0, 1);
  if (!first.ok()) return first.status();
  log::v1::Acts acts;
  if (first->empty() || !acts.ParseFromString(first->front()) || acts.acts_size() != 1 ||
      acts.acts(0).founding().teams().empty()) {
    return Damaged();
  }
  return std::move(*acts.mutable_acts(0)->mutable_founding());
}

absl::StatusOr<std::unique_ptr<Chronicle>> Chronicle::Read(TournamentStore& store, int64_t id) {
  absl::StatusOr<log::v1::Founding> founding = FoundingOf(store, id);
  if (!founding.ok()) return founding.status();
  std::unique_ptr<Chronicle> chronicle(new Chronicle(store, id, *std::move(founding)));
  if (absl::Status status = chronicle->ReadActs(); !status.ok()) return status;
  if (absl::Status status = chronicle->ReadResults(); !status.ok()) return status;
  chronicle->ledger_.news() = {};
  return chronicle;
}

absl::Status Chronicle::ReadActs() {
  for (;;) {
    const absl::StatusOr<std::vector<std::string>> page = store_.Acts(id_, sequence_, kActsInPage);
    if (!page.ok() || page->empty()) return page.status();
    for (const std::string& bytes : *page) {
      log::v1::Acts acts;
      if (!acts.ParseFromString(bytes)) return Damaged();
      for (const log::v1::Act& act : acts.acts()) {
        if (!ledger_.Apply(act)) return Damaged();
      }
      ++sequence_;
    }
  }
}

absl::Status Chronicle::ReadResults() {
  log::v1::GameResult result;
  for (MatchId after;;) {
    const auto page = store_.Results(id_, after, kResultsInPage);
    if (!page.ok() || page->empty()) return page.status();
    for (const TournamentResult& each : *page) {
      if (!result.ParseFromString(each.bytes)) return Damaged();
      ledger_.Apply(result);
    }
    after = page->back().match;
  }
}

void Chronicle::Add(log::v1::Act act) {
  if (!ledger_.Apply(act)) throw std::logic_error("an act does not fit its tournament");
  *unsaved_.add_acts() = std::move(act);
}

absl::Status Chronicle::Save(const std::function<TournamentArchive()>& archive) {
  if (saved()) return absl::OkStatus();
  const auto last = ledger_.finished() ? std::optional(archive()) : std::nullopt;
  absl::Status status =
      store_.AddActs(id_, sequence_, unsaved_.SerializeAsString(), last ? &*last : nullptr);
  if (!status.ok()) return status;
  ++sequence_;
  unsaved_ = {};
  return absl::OkStatus();
}

}  // namespace odeon::tournaments
