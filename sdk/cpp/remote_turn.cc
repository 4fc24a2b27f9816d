#include "odeon/sdk/cpp/remote_turn.h"

#include <fmt/core.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/proto/compact.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon::sdk {
namespace {

std::span<const Move> MovesOf(const ActionSchema& action, std::span<const Move> moves) {
  return {std::ranges::lower_bound(moves, Move{action.first_move}),
          std::ranges::lower_bound(moves, Move{action.first_move + action.move_count})};
}

std::vector<ValueRun> ListedOptions(const ActionSchema& action, std::span<const Move> moves,
                                    std::span<const int32_t> chosen) {
  std::vector<ValueRun> runs;
  for (const Move move : MovesOf(action, moves)) {
    const std::vector<int32_t> values = action.Decode(move);
    if (!std::ranges::equal(chosen, std::span(values).first(chosen.size()))) continue;
    const int32_t value = values[chosen.size()];
    if (runs.empty() || value > int64_t{runs.back().last} + 1) runs.push_back({value, value});
    runs.back().last = value;
  }
  return runs;
}

std::optional<std::vector<ValueRun>> OfferedOptions(const v1::ActionOptions& offer,
                                                    const FieldSchema& choice) {
  for (const v1::ChoiceOptions& options : offer.choices()) {
    if (options.choice() == choice.name) return RunsOf(options);
  }
  return std::nullopt;
}

bool Contains(std::span<const ValueRun> runs, int32_t value) {
  return std::ranges::any_of(runs,
                             [=](ValueRun run) { return run.first <= value && value <= run.last; });
}

}  // namespace

std::vector<ValueRun> RunsOf(const v1::ChoiceOptions& options) {
  std::vector<ValueRun> runs;
  runs.reserve(options.runs_size());
  for (const v1::Run& run : options.runs()) runs.push_back({run.first(), run.last()});
  return runs;
}

RemoteTurn::RemoteTurn(const Schema& schema, int seat, Asker ask)
    : seat_(seat), ask_(std::move(ask)), view_(schema) {}

template <class Notice>
void RemoteTurn::Learn(const Notice& notice, ViewChange& scratch) {
  if (std::exchange(view_is_stale_, false)) view_ = View(view_.schema());
  ReadCompact(notice.change(), scratch);
  view_.Apply(scratch);
  for (const v1::Event& event : notice.events()) {
    if (next_event_++ < events_heard_) continue;
    events_heard_ = next_event_;
    events_.push_back(ReadCompact(event));
  }
}

void RemoteTurn::Hear(const v1::Seated& seated) {
  view_is_stale_ = true;
  next_event_ = seated.earlier_events();
  increment_ = std::chrono::microseconds(
      google::protobuf::util::TimeUtil::DurationToMicroseconds(seated.clock().increment()));
}

void RemoteTurn::Hear(const v1::Update& update, ViewChange& scratch) { Learn(update, scratch); }

void RemoteTurn::Hear(const v1::Prompt& prompt, ViewChange& scratch) {
  Learn(prompt, scratch);
  decision_ = prompt.decision();
  may_decline_ = prompt.may_decline();
  time_left_ = prompt.has_time_left_micros() ? Time(prompt.time_left_micros()) : std::nullopt;
  bank_ = prompt.has_bank_micros() ? Time(prompt.bank_micros()) : std::nullopt;
  if (time_left_) prompted_at_ = Now();
  cancelled_.store(false, std::memory_order_relaxed);
  moves_.resize(prompt.indexes_size());
  std::ranges::transform(prompt.indexes(), moves_.begin(), [](uint64_t at) { return Move{at}; });
  offers_.assign(prompt.actions().begin(), prompt.actions().end());
}

RemoteTurn::Time RemoteTurn::Left(Time at_prompt) const {
  if (!at_prompt) return std::nullopt;
  const auto spent = std::chrono::ceil<std::chrono::microseconds>(Now() - prompted_at_);
  return *at_prompt - std::min(spent, *at_prompt);
}

Answer RemoteTurn::Resign() {
  resigned_ = true;
  return kDecline;
}

std::vector<int> RemoteTurn::Actions() const {
  std::vector<int> available;
  for (int index = 0; index < std::ssize(schema().actions); ++index) {
    const ActionSchema& action = schema().actions[index];
    if (!MovesOf(action, moves_).empty() || OfferOf(action) != nullptr) available.push_back(index);
  }
  return available;
}

std::vector<ValueRun> RemoteTurn::Options(int action, std::span<const int32_t> chosen) {
  if (action < 0 || action >= std::ssize(schema().actions)) {
    throw std::invalid_argument(fmt::format("{} has no action number {}", schema().name, action));
  }
  const ActionSchema& found = schema().actions[action];
  if (chosen.size() >= found.choices.size()) {
    throw std::invalid_argument(fmt::format("the action \"{}\" has {} choices, and no more follow",
                                            found.name, found.choices.size()));
  }
  return moves_.empty() ? UnlistedOptions(found, chosen) : ListedOptions(found, moves_, chosen);
}

void RemoteTurn::Annotate(std::string_view key, std::string_view value, Readers readers) {
  if (!IsUtf8(key)) throw std::invalid_argument("a metadata key is not UTF-8");
  if (!IsUtf8(value)) {
    throw std::invalid_argument(fmt::format("the metadata {} is not UTF-8", Quoted(key)));
  }
  v1::Annotate& annotation = annotations_.emplace_back();
  annotation.set_key(std::string(key));
  annotation.set_value(std::string(value));
  annotation.set_public_(readers == Readers::kEveryone);
}

const v1::ActionOptions* RemoteTurn::OfferOf(const ActionSchema& action) const {
  const auto found = std::ranges::find_if(
      offers_, [&](const v1::ActionOptions& offer) { return offer.action() == action.name; });
  return found == offers_.end() ? nullptr : &*found;
}

std::vector<ValueRun> RemoteTurn::UnlistedOptions(const ActionSchema& action,
                                                  std::span<const int32_t> chosen) const {
  const v1::ActionOptions* offer = OfferOf(action);
  if (offer == nullptr) return {};
  v1::Ask ask;
  ask.set_decision(decision_);
  ask.mutable_choices()->set_action(action.name);
  bool known_legal = true;
  for (size_t i = 0; i < chosen.size(); ++i) {
    const FieldSchema& choice = action.choices[i];
    if (chosen[i] < choice.domain.min || chosen[i] > choice.domain.max) return {};
    const std::optional<std::vector<ValueRun>> offered = OfferedOptions(*offer, choice);
    if (offered && !Contains(*offered, chosen[i])) return {};
    known_legal = known_legal && offered;
    (*ask.mutable_choices()->mutable_values())[choice.name] =
        schema().ValueText(choice.domain, chosen[i]);
  }
  std::optional<std::vector<ValueRun>> next = OfferedOptions(*offer, action.choices[chosen.size()]);
  return next && known_legal ? *std::move(next) : ask_(ask);
}

}  // namespace odeon::sdk
