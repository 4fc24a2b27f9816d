#include "runner/simulation/audit.h"

#include <fmt/format.h>

#include <stdexcept>

#include "odeon/engine/move_text.h"
#include "odeon/services/replays/playback.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/notice_writer.h"
#include "runner/simulation/simulated_server.h"

namespace odeon::simulation {
namespace {

template <class Key>
void Agree(std::map<Key, std::string>& told, const Key& key, const std::string& text,
           const char* what) {
  const std::string& first = told.try_emplace(key, text).first->second;
  if (first != text)
    Require(false, fmt::format("{} was \"{}\", and then \"{}\"", what, first, text));
}

std::string ReceiptText(const std::string& move, uint64_t charged_micros) {
  return fmt::format("{} in {} us", move, charged_micros);
}

}  // namespace

void Require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error(what);
}

Tally& Tally::operator+=(const Tally& other) {
  for (const auto count :
       {&Tally::acknowledged, &Tally::crashes, &Tally::crashes_with_all_live, &Tally::finished,
        &Tally::forfeits, &Tally::aborts, &Tally::late_answers, &Tally::refusals}) {
    this->*count += other.*count;
  }
  trace = trace * 31 + other.trace;
  return *this;
}

void Audit::Prompted(const Decision& decision, const v1::Prompt& prompt) {
  Require(!receipts_.contains(decision), "an acknowledged move is lost: its prompt has come again");
  Agree(prompts_, decision,
        fmt::format("{}{}", prompt.view().text(), fmt::join(prompt.moves(), ",")), "a prompt");
}

void Audit::Accepted(const Decision& decision, const std::string& move, uint64_t charged_micros) {
  Agree(receipts_, decision, ReceiptText(move, charged_micros), "a receipt");
}

void Audit::Ended(const std::string& match_id, const v1::Ended& ended) {
  Agree(ends_, match_id, ended.ShortDebugString(), "an end");
}

void Audit::Replay(Store& store, const MatchRecord& record) {
  hosting::Replayer replayer(Games());
  const auto see = [&](const log::v1::Entry& entry, bool /*stepped*/) {
    if (!entry.has_answer()) return true;
    const log::v1::Answer& answer = entry.answer();
    tally_.trace = tally_.trace * 31 + answer.charged_micros();
    tally_.late_answers += answer.late() ? 1 : 0;
    const uint64_t limit = replayer.fixture()->start.clock().move_micros();
    Require(limit == 0 || answer.charged_micros() <= limit, "a move came too late, and stands");
    if (answer.late()) return true;
    const hosting::Match& match = *replayer.match();
    const auto told = receipts_.extract(
        {record.id.text(), answer.seat(), match.seats()[answer.seat()].answered.decision});
    const std::string stored =
        ReceiptText(MoveText(match.game().schema(), Move{answer.move()}), answer.charged_micros());
    Require(!told || told.mapped() == stored, "the log differs from a receipt");
    return true;
  };
  absl::Status status = store.ReadLog(record.id, 0, [&](std::string_view part) {
    const absl::Status read = replayer.Read(part, see);
    Require(read.ok(), read.ToString());
    return true;
  });
  Require(status.ok(), status.ToString());
}

void Audit::Close(Store& store, int matches) {
  tally_.acknowledged = std::ssize(receipts_);
  const std::vector<MatchRecord> records = store.List({}, matches + 1).value();
  Require(std::ssize(records) == matches,
          fmt::format("{} of {} matches have ended", records.size(), matches));
  for (const MatchRecord& record : records) {
    v1::Match match;
    absl::Status status = hosting::Read(record, match);
    status.Update(hosting::Verify(Games(), hosting::LogOf(store, record.id), match));
    Require(status.ok(), status.ToString());
    Ended(match.id(), hosting::EndedNotice(match.result()).ended());
    Replay(store, record);
    const v1::End end = match.result().end();
    ++(end == v1::END_FORFEIT   ? tally_.forfeits
       : end == v1::END_ABORTED ? tally_.aborts
                                : tally_.finished);
    for (const char each : match.result().digest()) tally_.trace = tally_.trace * 31 + each;
    // The move that broke the rules is kept beside the log's end.
    if (match.result().reason().starts_with("the rules failed")) {
      std::erase_if(receipts_,
                    [&](const auto& each) { return std::get<0>(each.first) == match.id(); });
    }
  }
  Require(receipts_.empty(), "an acknowledged move is lost: it is in no log");
}

}  // namespace odeon::simulation
