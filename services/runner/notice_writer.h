#pragma once

#include <cstdint>
#include <span>

#include "odeon/engine/viewer.h"
#include "odeon/services/runner/verdicts.h"
#include "odeon/v1/play.pb.h"

namespace odeon::hosting {

// Puts what a viewer may know into notices. It reuses their memory, so each is good until the next
// call. It passes on what the rules throw.
class NoticeWriter {
 public:
  // What a viewer has to be told.
  struct Sight {
    const Viewer& viewer;
    const ViewChange& change;
    std::span<const Event> events;
    bool compact = false;
  };

  v1::Notice& Update(const Sight& sight, bool closes_prompt);
  v1::Notice& Prompt(const Sight& sight, const Match& match, int seat);
  v1::Notice& Accepted(const Answered& answered);
  v1::Notice& Options(const Match& match, int seat, const Question& question, bool compact);

  // All of the seat's open prompt but its view, its events and its time.
  void WriteDecision(const Match& match, int seat, bool compact, v1::Prompt& prompt);

 private:
  v1::Notice compact_update_;
  v1::Notice compact_prompt_;
  v1::Notice receipt_;
  v1::Notice other_;
};

// Parts of notices, also for games that are not matches. The viewer has followed the game to
// `state`.

// A prompt's view and its events.
void WriteSight(const NoticeWriter::Sight& sight, v1::Prompt& prompt);
// What the viewer's seat, which is to act, may answer.
void WriteMoves(const Game& game, const State& state, const Viewer& viewer, bool compact,
                v1::Prompt& prompt);
void WriteOptions(const Game& game, const State& state, const Viewer& viewer,
                  const Question& question, bool compact, v1::ChoiceOptions& message);

v1::Notice RefusalNotice(const Refusal& refusal, const v1::Command& command);
v1::Notice EndedNotice(const v1::Result& result);

}  // namespace odeon::hosting
