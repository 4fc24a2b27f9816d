#include "odeon/services/tournaments/registry.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <google/protobuf/util/message_differencer.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "odeon/engine/nearest.h"
#include "odeon/services/runner/paging.h"
#include "odeon/services/tournaments/office.h"
#include "odeon/services/tournaments/plan_check.h"

namespace odeon::tournaments {
namespace {

constexpr int kNamesToCompare = 200;

constexpr size_t kMostIdleOffices = 4;

// A file may derive these from the machine on which it is run.
v1::TournamentPlan WithoutConcurrency(v1::TournamentPlan plan) {
  plan.clear_concurrency();
  for (v1::Entrant& entrant : *plan.mutable_entrants()) entrant.clear_concurrency();
  return plan;
}

// The names of the fields in which they differ.
std::vector<std::string> Differences(const v1::TournamentPlan& one,
                                     const v1::TournamentPlan& other) {
  std::vector<std::string> names;
  const google::protobuf::Descriptor& type = *v1::TournamentPlan::descriptor();
  for (int index = 0; index < type.field_count(); ++index) {
    const google::protobuf::FieldDescriptor* field = type.field(index);
    if (!google::protobuf::util::MessageDifferencer().CompareWithFields(one, other, {field},
                                                                        {field})) {
      names.emplace_back(field->name());
    }
  }
  return names;
}

// Fills a page of things that are numbered from 0. Its token is the next one's number.
template <class Request, class Response, class Items, class Make>
absl::Status FillPage(const Request& request, Response& response, Items& items, size_t count,
                      const Make& make) {
  const absl::StatusOr<int> size = hosting::PageSize(request.page_size());
  if (!size.ok()) return size.status();
  uint32_t next = 0;
  if (!request.page_token().empty() && !absl::SimpleAtoi(request.page_token(), &next)) {
    return hosting::BadPageToken();
  }
  for (size_t bytes = 0; next < count && items.size() < *size && bytes < hosting::kMiB; ++next) {
    bytes += (*items.Add() = make(next)).ByteSizeLong();
  }
  if (next < count) response.set_next_page_token(std::to_string(next));
  return absl::OkStatus();
}

}  // namespace

hosting::Tidings Registry::Tidings() {
  const auto on_result = [this](int64_t id, log::v1::GameResult result) {
    const std::scoped_lock lock(mutex_);
    const auto entry = offices_.find(id);
    if (entry == offices_.end()) return;
    entry->second.office->Post(
        [result = std::move(result)](Director& director) { director.TakeResult(result); });
  };
  const auto on_presence = [this](const std::string& player, bool present) {
    presence_.Set(player, present);
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, entry] : offices_) entry.office->Post(&Director::NoteRoll);
  };
  return {on_result, on_presence};
}

absl::Status Registry::Start(const Grounds& grounds) {
  grounds_.emplace(grounds);
  const absl::StatusOr<std::vector<TournamentRecord>> records = store().UnfinishedTournaments();
  if (!records.ok()) return records.status();
  const std::scoped_lock lock(change_mutex_);
  for (const TournamentRecord& record : *records) {
    const absl::Status status =
        record.name.empty() ? Erase(record.id) : Open(record, /*was_running=*/true).status();
    if (status.ok()) continue;
    // This passes, and the start can be tried again.
    if (absl::IsUnavailable(status)) return status;
    spdlog::error("cannot take up tournament {}: {}", Quoted(record.name),
                  std::string(status.message()));
  }
  return absl::OkStatus();
}

void Registry::Stop() {
  const std::scoped_lock change(change_mutex_);
  stopped_ = true;
  std::unique_lock lock(mutex_);
  const std::map<int64_t, Entry> offices = std::exchange(offices_, {});
  lock.unlock();
  for (const auto& [id, entry] : offices) entry.office->Close();
}

absl::StatusOr<TournamentRecord> Registry::Find(const std::string& name) const {
  absl::StatusOr<std::vector<TournamentRecord>> records = store().ListTournaments(name, 1);
  if (!records.ok()) return records.status();
  if (!records->empty() && records->front().name == name) return std::move(records->front());
  // A slip at the end of a name leaves it among its neighbours, however many there are.
  records = store().ListTournaments(name.substr(0, name.size() / 2), kNamesToCompare);
  const auto first = store().ListTournaments(" ", kNamesToCompare);
  if (!records.ok() || !first.ok()) return records.ok() ? first.status() : records.status();
  std::set<std::string> names;
  for (const TournamentRecord& each : *records) names.insert(each.name);
  for (const TournamentRecord& each : *first) names.insert(each.name);
  const std::vector<std::string> near = Nearest(name, std::vector(names.begin(), names.end()));
  return absl::NotFoundError(near.empty() ? "there is no tournament " + Quoted(name)
                                          : UnknownName("tournament", name, near));
}

std::shared_ptr<Office> Registry::OpenOffice(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  const auto entry = std::ranges::find(
      offices_, name, [](const auto& each) -> const std::string& { return each.second.name; });
  return entry == offices_.end() ? nullptr : entry->second.office;
}

absl::StatusOr<std::shared_ptr<Office>> Registry::OfficeOf(const std::string& name) {
  if (std::shared_ptr<Office> office = OpenOffice(name)) return office;
  const std::scoped_lock lock(change_mutex_);
  if (std::shared_ptr<Office> office = OpenOffice(name)) return office;
  const absl::StatusOr<TournamentRecord> record = Find(name);
  if (!record.ok()) return record.status();
  return Open(*record, !record->finished);
}

absl::StatusOr<std::shared_ptr<Office>> Registry::Open(const TournamentRecord& record,
                                                       bool was_running) {
  if (stopped_) return hosting::Reply::Stopping();
  CloseIdleOffices();
  auto office = std::make_shared<Office>();
  std::unique_lock lock(mutex_);
  // It gets results from now on, and visitors once it has its name.
  offices_[record.id].office = office;
  lock.unlock();
  absl::Status status = office->Open(*grounds_, record.id, was_running);
  lock.lock();
  if (!status.ok()) {
    offices_.erase(record.id);
    return status;
  }
  offices_[record.id].name = record.name;
  return office;
}

void Registry::CloseIdleOffices() {
  std::vector<std::shared_ptr<Office>> closing;  // They close after the lock has gone.
  const std::scoped_lock lock(mutex_);
  std::vector<int64_t> idle;
  for (const auto& [id, entry] : offices_) {
    // Only a visitor can wake one, and holds it meanwhile.
    if (entry.office.use_count() == 1 && entry.office->at_rest()) idle.push_back(id);
  }
  for (size_t each = 0; each + kMostIdleOffices <= idle.size(); ++each) {
    closing.push_back(std::move(offices_.extract(idle[each]).mapped().office));
  }
}

template <class Function>
absl::Status Registry::Visit(const std::string& name, const Function& visit) {
  if (name.empty()) return absl::InvalidArgumentError("give a tournament's name");
  const absl::StatusOr<std::shared_ptr<Office>> office = OfficeOf(name);
  return office.ok() ? (*office)->Visit(visit) : office.status();
}

absl::Status Registry::Create(const v1::CreateTournamentRequest& request,
                              v1::CreateTournamentResponse& response) {
  const std::string& name = request.plan().name();
  absl::StatusOr<TournamentRecord> record = Find(name);
  if (record.ok()) return Attach(*record, request, response);
  if (!absl::IsNotFound(record.status())) return record.status();

  Examination examination = Examine(request.plan(), *grounds_, !request.validate_only());
  for (v1::Mistake& mistake : examination.mistakes) *response.add_mistakes() = std::move(mistake);
  if (request.validate_only() || !response.mistakes().empty()) return absl::OkStatus();
  absl::Status status = Found(examination.founding);
  if (absl::IsAlreadyExists(status)) {
    record = Find(name);
    return record.ok() ? Attach(*record, request, response) : record.status();
  }
  if (!status.ok()) return status;
  return Visit(name, [&](Director& director) {
    *response.mutable_tournament() = director.Outline();
    return absl::OkStatus();
  });
}

absl::Status Registry::Found(const log::v1::Founding& founding) {
  const std::scoped_lock lock(change_mutex_);
  if (stopped_) return hosting::Reply::Stopping();
  const absl::StatusOr<std::vector<TournamentRecord>> unfinished = store().UnfinishedTournaments();
  if (!unfinished.ok()) return unfinished.status();
  if (std::ssize(*unfinished) >= kMostUnfinished) {
    return absl::ResourceExhaustedError(fmt::format(
        "the server has reached the limit of {} unfinished tournaments", kMostUnfinished));
  }
  absl::Status room = grounds_->store.CheckRoom(grounds_->limits.reserve_bytes);
  if (!room.ok()) return room;
  const absl::StatusOr<int64_t> id = Chronicle::Begin(store(), founding);
  return id.ok() ? Open({*id, founding.plan().name()}, /*was_running=*/false).status()
                 : id.status();
}

absl::Status Registry::Attach(const TournamentRecord& record,
                              const v1::CreateTournamentRequest& request,
                              v1::CreateTournamentResponse& response) {
  const absl::StatusOr<log::v1::Founding> founding = Chronicle::FoundingOf(store(), record.id);
  if (!founding.ok()) return founding.status();
  const v1::TournamentPlan begun = WithoutConcurrency(founding->plan());
  const v1::TournamentPlan asked = WithoutConcurrency(request.plan());
  if (!google::protobuf::util::MessageDifferencer::Equals(begun, asked)) {
    const std::vector<std::string> fields = Differences(begun, asked);
    return absl::AlreadyExistsError(
        fmt::format("{} was begun with another plan{}{}", Quoted(record.name),
                    fields.empty() ? "" : ", which differs in: ", fmt::join(fields, ", ")));
  }
  response.set_existed(true);
  if (request.validate_only()) return absl::OkStatus();
  absl::StatusOr<v1::Tournament> outline = OutlineOf(record);
  if (!outline.ok()) return outline.status();
  *response.mutable_tournament() = *std::move(outline);
  return absl::OkStatus();
}

absl::StatusOr<v1::Tournament> Registry::OutlineOf(const TournamentRecord& record) {
  v1::Tournament outline;
  if (record.finished && outline.ParseFromString(record.outline)) return outline;
  absl::Status status = Visit(record.name, [&](Director& director) {
    outline = director.Outline();
    return absl::OkStatus();
  });
  if (!status.ok()) return status;
  return outline;
}

std::optional<v1::Tournament> Registry::Archived(const std::string& name) const {
  const absl::StatusOr<TournamentRecord> record = Find(name);
  if (!record.ok() || !record->finished) return std::nullopt;
  v1::Tournament whole;
  const std::string bytes = store().ArchivedStandings(record->id).value_or("");
  if (bytes.empty() || !whole.ParseFromString(bytes)) return std::nullopt;
  return whole;
}

absl::Status Registry::Get(const v1::GetTournamentRequest& request,
                           v1::GetTournamentResponse& response) {
  if (std::optional<v1::Tournament> whole = Archived(request.name())) {
    *response.mutable_tournament() = *std::move(whole);
    return absl::OkStatus();
  }
  return Visit(request.name(), [&](Director& director) {
    *response.mutable_tournament() = director.Whole();
    return absl::OkStatus();
  });
}

absl::Status Registry::List(const v1::ListTournamentsRequest& request,
                            v1::ListTournamentsResponse& response) {
  const absl::StatusOr<int> size = hosting::PageSize(request.page_size());
  if (!size.ok()) return size.status();
  auto records = store().ListTournaments(request.page_token(), *size + 1);
  if (!records.ok()) return records.status();
  if (std::ssize(*records) > *size) {
    response.set_next_page_token(records->back().name);
    records->pop_back();
  }
  for (const TournamentRecord& record : *records) {
    const absl::StatusOr<v1::Tournament> outline = OutlineOf(record);
    if (absl::IsNotFound(outline.status())) continue;
    v1::Tournament& each = *response.add_tournaments() = outline.value_or(v1::Tournament());
    each.set_name(record.name);
    if (!outline.ok()) each.set_remark(std::string(outline.status().message()));
  }
  return absl::OkStatus();
}

absl::Status Registry::GetCrossTable(const v1::GetCrossTableRequest& request,
                                     v1::GetCrossTableResponse& response) {
  return Visit(request.name(), [&](const Director& director) {
    return FillPage(request, response, *response.mutable_rows(),
                    director.ledger().entrants().size(),
                    [&](int entrant) { return director.standings().RowOf(entrant); });
  });
}

absl::Status Registry::ListGames(const v1::ListTournamentGamesRequest& request,
                                 v1::ListTournamentGamesResponse& response) {
  return Visit(request.name(), [&](const Director& director) {
    return FillPage(request, response, *response.mutable_games(), director.ledger().games().size(),
                    [&](uint32_t game) { return director.standings().GameOf(game); });
  });
}

absl::Status Registry::Enter(const hosting::Caller& caller,
                             const v1::EnterTournamentRequest& request) {
  return Visit(request.name(), [&](Director& director) {
    director.NoteRoll();
    return director.arbiter().Enter(caller, request);
  });
}

absl::Status Registry::Change(const hosting::Caller& caller,
                              const v1::ChangeEntrantRequest& request) {
  return Visit(request.name(), [&](Director& director) {
    director.NoteRoll();
    return director.arbiter().Change(caller, request);
  });
}

absl::Status Registry::Control(const v1::ControlTournamentRequest& request,
                               v1::ControlTournamentResponse& /*response*/) {
  return Visit(request.name(),
               [&](Director& director) { return director.arbiter().Control(request.control()); });
}

absl::Status Registry::Delete(const v1::DeleteTournamentRequest& request,
                              v1::DeleteTournamentResponse& /*response*/) {
  std::unique_lock change(change_mutex_);
  const absl::StatusOr<TournamentRecord> record = Find(request.name());
  if (!record.ok()) return record.status();
  if (const std::shared_ptr<Office> office = OpenOffice(record->name)) {
    absl::Status status = office->Visit([&](Director& director) {
      director.Dismiss(absl::NotFoundError("the tournament has been deleted"));
      return director.arbiter().Control(v1::CONTROL_STOP);
    });
    if (!status.ok()) return status;
    office->Close();
    const std::scoped_lock lock(mutex_);
    offices_.erase(record->id);
  }
  const absl::StatusOr<bool> more = store().EraseTournament(record->id);
  change.unlock();
  return more.value_or(false) ? Erase(record->id) : more.status();
}

absl::Status Registry::Erase(int64_t id) const {
  for (;;) {
    const absl::StatusOr<bool> more = store().EraseTournament(id);
    if (!more.value_or(false)) return more.status();
  }
}

absl::Status Registry::Watch(const v1::WatchTournamentRequest& request,
                             const std::shared_ptr<hosting::Peer>& peer) {
  if (std::optional<v1::Tournament> whole = Archived(request.name())) {
    Show(*std::move(whole), peer);
    return absl::OkStatus();
  }
  return Visit(request.name(),
               [&](Director& director) { return director.Watch(peer, request.host()); });
}

int Registry::Conducted() {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(std::ranges::count_if(
      offices_, [](const auto& each) { return !each.second.office->at_rest(); }));
}

void Registry::Unwatch(const std::string& name, const std::shared_ptr<hosting::Peer>& peer) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, entry] : offices_) {
    if (entry.name == name)
      entry.office->Post([peer](Director& director) { director.Unwatch(peer); });
  }
}

}  // namespace odeon::tournaments
