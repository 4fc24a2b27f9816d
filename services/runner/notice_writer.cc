#include "odeon/services/runner/notice_writer.h"

#include <vector>

#include "odeon/engine/move_text.h"
#include "odeon/proto/compact.h"
#include "odeon/proto/plain.h"

namespace odeon::hosting {
namespace {

// `message` is an Update or a Prompt.
template <class Message>
void WriteSeen(const NoticeWriter::Sight& sight, Message& message) {
  message.clear_events();
  if (sight.compact) {
    message.mutable_change()->Clear();
    WriteCompact(sight.change, *message.mutable_change());
    for (const Event& event : sight.events) WriteCompact(event, *message.add_events());
    return;
  }
  const View& view = sight.viewer.view();
  WritePlain(view, *message.mutable_view());
  for (const Event& event : sight.events) WritePlain(view.schema(), event, *message.add_events());
}

void WriteRuns(const Schema& schema, const FieldSchema& choice, std::span<const ValueRun> runs,
               bool compact, v1::ChoiceOptions& message) {
  message.set_choice(choice.name);
  int64_t count = 0;
  for (const ValueRun run : runs) {
    v1::Run& each = *message.add_runs();
    each.set_first(run.first);
    each.set_last(run.last);
    count += int64_t{run.last} - run.first + 1;
  }
  const DomainSchema& domain = choice.domain;
  const bool integers = domain.type == DomainSchema::Type::kInteger && domain.fraction_bits == 0;
  if (compact || integers || count > Limits::kListedMoves) return;
  for (const ValueRun run : runs) {
    for (int64_t value = run.first; value <= run.last; ++value) {
      message.add_words(schema.ValueText(domain, value));
    }
  }
}

void WriteAction(const Game& game, const State& state, const Viewer& viewer, int action,
                 bool compact, v1::ActionOptions& message) {
  const Schema& schema = game.schema();
  const Action& rules = *game.rules().actions[action].action;
  const std::vector<FieldSchema>& choices = schema.actions[action].choices;
  message.set_action(schema.actions[action].name);
  // Any way of reaching an independent choice gives the same options.
  std::vector<int32_t> chosen;
  for (int choice = 0; choice < std::ssize(choices); ++choice) {
    const std::vector<ValueRun> runs = viewer.Options(state, action, chosen);
    if (choice == 0 || rules.IsIndependent(choice)) {
      WriteRuns(schema, choices[choice], runs, compact, *message.add_choices());
    }
    chosen.push_back(runs.at(0).first);
  }
}

}  // namespace

v1::Notice& NoticeWriter::Update(const Sight& sight, bool closes_prompt) {
  if (!sight.compact) other_.Clear();
  v1::Notice& notice = sight.compact ? compact_update_ : other_;
  WriteSeen(sight, *notice.mutable_update());
  notice.mutable_update()->set_closes_prompt(closes_prompt);
  return notice;
}

v1::Notice& NoticeWriter::Prompt(const Sight& sight, const Match& match, int seat) {
  if (!sight.compact) other_.Clear();
  v1::Notice& notice = sight.compact ? compact_prompt_ : other_;
  v1::Prompt& prompt = *notice.mutable_prompt();
  prompt.clear_time_left_micros();
  prompt.clear_bank_micros();
  WriteSight(sight, prompt);
  WriteDecision(match, seat, sight.compact, prompt);
  return notice;
}

void NoticeWriter::WriteDecision(const Match& match, int seat, bool compact, v1::Prompt& prompt) {
  prompt.set_decision(match.seats()[seat].decision);
  WriteMoves(match.game(), match.state(), match.seats()[seat].viewer, compact, prompt);
}

v1::Notice& NoticeWriter::Accepted(const Answered& answered) {
  v1::Receipt& receipt = *receipt_.mutable_receipt();
  receipt.set_verdict(v1::VERDICT_ACCEPTED);
  receipt.set_decision(answered.decision);
  receipt.set_charged_micros(answered.charged_micros);
  return receipt_;
}

v1::Notice& NoticeWriter::Options(const Match& match, int seat, const Question& question,
                                  bool compact) {
  other_.Clear();
  WriteOptions(match.game(), match.state(), match.seats()[seat].viewer, question, compact,
               *other_.mutable_options());
  return other_;
}

void WriteSight(const NoticeWriter::Sight& sight, v1::Prompt& prompt) { WriteSeen(sight, prompt); }

void WriteMoves(const Game& game, const State& state, const Viewer& viewer, bool compact,
                v1::Prompt& prompt) {
  prompt.set_may_decline(game.schema().step_rule == StepRule::kFirstAnswer);
  prompt.clear_indexes();
  prompt.clear_actions();
  if (game.schema().flat()) {
    // Kept between calls for its memory alone.
    thread_local std::vector<Move> moves;
    viewer.LegalMoves(state, moves);
    if (compact) {
      for (const Move move : moves) prompt.add_indexes(move.index);
      return;
    }
    if (std::ssize(moves) <= Limits::kListedMoves) {
      for (const Move move : moves) prompt.add_moves(MoveText(game.schema(), move));
      return;
    }
  }
  for (int action = 0; action < std::ssize(game.schema().actions); ++action) {
    if (!game.IsAvailable(state, viewer.who(), action)) continue;
    WriteAction(game, state, viewer, action, compact, *prompt.add_actions());
  }
}

void WriteOptions(const Game& game, const State& state, const Viewer& viewer,
                  const Question& question, bool compact, v1::ChoiceOptions& message) {
  const Schema& schema = game.schema();
  WriteRuns(schema, schema.actions[question.action].choices[question.chosen.size()],
            viewer.Options(state, question.action, question.chosen), compact, message);
}

v1::Notice RefusalNotice(const Refusal& refusal, const v1::Command& command) {
  v1::Notice notice;
  notice.set_handle(command.has_take() ? 0 : command.handle());
  v1::Receipt& receipt = *notice.mutable_receipt();
  receipt.set_verdict(refusal.verdict);
  receipt.set_message(refusal.message);
  receipt.set_decision(command.has_ask() ? command.ask().decision() : command.act().decision());
  receipt.set_tag(command.take().tag());
  return notice;
}

v1::Notice EndedNotice(const v1::Result& result) {
  v1::Notice notice;
  v1::Ended& ended = *notice.mutable_ended();
  ended.set_end(result.end());
  ended.set_reason(result.reason());
  *ended.mutable_returns() = result.returns();
  return notice;
}

}  // namespace odeon::hosting
