// What a HostedMatch does when it runs on a tick.

#include <fmt/core.h>

#include <variant>
#include <vector>

#include "odeon/services/runner/hosted_match.h"

namespace odeon::hosting {

void HostedMatch::Hold(Session& session, int seat, const v1::Command& command) {
  const v1::Act& act = command.act();
  const Answered& latest = inputs_.LatestOf(seat);
  // Its one receipt has been given, or comes with the tick.
  if (Repeats(match_.game(), latest, act)) return;
  if (act.decision() <= latest.decision) {
    desk_.Refuse(session, command,
                 {v1::VERDICT_SUPERSEDED,
                  fmt::format("the seat's next answer needs a number above {}", latest.decision)});
    return;
  }
  const auto verdict = JudgeMove(match_, seat, act);
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) {
    desk_.Refuse(session, command, *refusal);
    return;
  }
  if (inputs_.Holds(seat)) Supersede(seat, latest, "a later answer came before the tick");
  inputs_.Hold(seat, {act.decision(), std::get<FreshAnswer>(verdict).move});
}

void HostedMatch::Supersede(int seat, const Answered& answer, std::string why) {
  v1::Command command;
  command.mutable_act()->set_decision(answer.decision);
  v1::Notice notice = RefusalNotice({v1::VERDICT_SUPERSEDED, std::move(why)}, command);
  house_.Tell(seat, notice);
}

void HostedMatch::Tick() {
  const Instant began = SteadyNow();
  times_.Ticked(desk_.now);
  const uint32_t steps = match_.steps();
  std::vector<int> silent;
  for (int seat = 0; seat < std::ssize(match_.seats()); ++seat) {
    if (match_.seats()[seat].prompted && !inputs_.Holds(seat)) silent.push_back(seat);
  }
  PlayDefaults(silent);
  // Only a step changes what is legal, and none has been taken since these were judged.
  for (const auto& [seat, answer] : inputs_.TakeAll()) {
    if (match_.ended() || match_.steps() != steps || !match_.seats()[seat].prompted) {
      Supersede(seat, answer, "the step was taken without it");
    } else {
      house_.TellAccepted(seat, answer);
      Answer(seat, answer.move, Micros(0), /*late=*/false);
    }
  }
  if (match_.steps() != steps) desk_.batch.CountStep(metrics_, began);
}

}  // namespace odeon::hosting
