#include "odeon/services/runner/log_packing.h"

#include <google/protobuf/arena.h>

#include <algorithm>
#include <array>

#include "odeon/services/runner/batch.h"

namespace odeon::hosting {
namespace {

using log::v1::Entry;

// Fewer take less room as they are.
constexpr ptrdiff_t kLeastTurns = 3;

bool IsTurn(const Entry& entry) {
  const log::v1::Answer& answer = entry.answer();
  return entry.has_digest() && answer.has_move() && !answer.late() && !answer.opening();
}

void Append(const Entry& entry, std::string& log) {
  entry.ByteSizeLong();
  AppendListItem(entry, log);
}

}  // namespace

std::string Packed(const std::string& log) {
  // Every match that ends comes through here, and most fit in this.
  alignas(8) std::array<char, 16'384> memory;
  google::protobuf::Arena arena(memory.data(), memory.size());
  auto& parsed = *log::v1::Log::default_instance().New(&arena);
  if (!parsed.ParseFromString(log)) return log;

  std::string packed;
  packed.reserve(log.size());
  const auto& entries = parsed.entries();
  for (auto next = entries.begin(); next != entries.end();) {
    const auto end = std::find_if_not(next, entries.end(), IsTurn);
    if (end - next < kLeastTurns) {
      Append(*next++, packed);
      continue;
    }
    Entry& entry = *Entry::default_instance().New(&arena);
    log::v1::Turns& turns = *entry.mutable_turns();
    for (; next != end; ++next) {
      turns.add_seats(next->answer().seat());
      turns.add_moves(next->answer().move());
      turns.add_charged_micros(next->answer().charged_micros());
      turns.add_digests(next->digest());
    }
    Append(entry, packed);
  }
  return packed;
}

void ForEachEntry(const log::v1::Log& log, const std::function<bool(const Entry&)>& visit) {
  Entry turn;
  for (const Entry& entry : log.entries()) {
    const log::v1::Turns& turns = entry.turns();
    const int count = turns.seats_size();
    if (count == 0 || turns.moves_size() != count || turns.charged_micros_size() != count ||
        turns.digests_size() != count) {
      if (!visit(entry)) return;
      continue;
    }
    for (int i = 0; i < count; ++i) {
      turn.set_digest(turns.digests(i));
      turn.mutable_answer()->set_seat(turns.seats(i));
      turn.mutable_answer()->set_move(turns.moves(i));
      turn.mutable_answer()->set_charged_micros(turns.charged_micros(i));
      if (!visit(turn)) return;
    }
  }
}

}  // namespace odeon::hosting
