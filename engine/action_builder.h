#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "odeon/engine/action.h"
#include "odeon/engine/notation.h"
#include "odeon/engine/rules.h"

namespace odeon {

// A declared action. Its impacts and others' can read a step's moves through it.
template <class... Choices>
class ActionType {
 public:
  using Values = typename internal::MoveDecoder<Choices...>::Values;

  ActionType(Rules& rules, internal::MoveDecoder<Choices...> decoder)
      : rules_(&rules),
        id_(static_cast<int>(rules.actions.size()) - 1),
        move_count_(rules.schema.actions.back().move_count),
        decoder_(std::move(decoder)) {}

  // The choices of `move`, if it is a move of this action.
  std::optional<Values> ChoicesOf(Move move) const {
    if (move.index - decoder_.first_move >= move_count_) return std::nullopt;
    return decoder_.Decode(move);
  }

  // For attaching metadata.
  Subject subject() const { return {Subject::Type::kAction, id_}; }

  // The rest may be called only while the game is being declared.

  // In a step of several moves, higher priorities are applied first. The default is 0.
  ActionType Priority(int priority) const {
    rules_->actions[id_].priority = priority;
    return *this;
  }

  // A seat that is late plays this action's first legal move, where its match lets it play on.
  ActionType AsDefault() const {
    rules_->default_action = id_;
    return *this;
  }

  // A notation of the game's own, as in "{from}{to}{promotion}". Each choice stands once, for its
  // value's text; a value named "none" is written as nothing. No two moves may come out alike.
  ActionType Spelled(std::string notation) const {
    rules_->schema.actions[id_].notation = std::move(notation);
    CheckNotation(rules_->schema.actions[id_]);
    return *this;
  }

 private:
  Rules* rules_;
  int id_;
  uint64_t move_count_;
  internal::MoveDecoder<Choices...> decoder_;
};

namespace internal {

struct Always {
  bool operator()(const State& /*state*/, Actor /*me*/) const { return true; }
};

// Checks the action's names and size, and gives it its moves. Returns the first of them.
uint64_t AddActionSchema(Schema& schema, ActionSchema action);

}  // namespace internal

// Declares an action as a chain: When, then any choices, and Then to finish.
template <class Constraint = internal::Always, class... Choices>
class [[nodiscard]] ActionBuilder {
 public:
  ActionBuilder(Rules& rules, ActionSchema schema, Constraint when = {},
                std::tuple<Choices...> choices = {})
      : rules_(rules),
        schema_(std::move(schema)),
        when_(std::move(when)),
        choices_(std::move(choices)) {}

  // `when(state, me)` says whether the actor may take the action.
  template <class F>
  auto When(F when) && {
    static_assert(std::is_same_v<Constraint, internal::Always>, "an action has one When");
    static_assert(std::is_invocable_v<F, const State&, Actor>,
                  "When takes a function of (const State&, Actor)");
    return ActionBuilder<F, Choices...>(rules_, std::move(schema_), std::move(when), choices_);
  }

  // A choice of any value in `domain`.
  template <Domain D>
  auto Choose(std::string name, D domain) && {
    return With(std::move(name), std::move(domain), internal::EveryValue{});
  }

  // A choice of the values for which `test(state, me, earlier choices..., value)` holds.
  template <Domain D, class F>
  auto Choose(std::string name, D domain, F test) && {
    static_assert(
        std::is_invocable_v<F, const State&, Actor, typename Choices::Value..., typename D::Value>,
        "Choose takes a function of (const State&, Actor, each earlier choice, the value)");
    return With(std::move(name), std::move(domain), internal::Filtered<F>{std::move(test)});
  }

  // For when testing every value would be wasteful: `offer(state, me, earlier choices..., emit)`
  // calls `emit(value)` once for each legal one.
  template <Domain D, class F>
  auto ChooseAmong(std::string name, D domain, F offer) && {
    return With(std::move(name), std::move(domain), internal::Offered<F>{std::move(offer)});
  }

  // The same for a small kind: `subset(state, me, earlier choices...)` gives the legal ones.
  template <EntityType T, class F>
  auto ChooseIn(std::string name, const Kind<T>& kind, F subset) && {
    static_assert(std::is_invocable_v<F, const State&, Actor, typename Choices::Value...>,
                  "ChooseIn takes a function of (const State&, Actor, each earlier choice)");
    return With(std::move(name), kind, internal::Gathered<F>{std::move(subset)});
  }

  // Each `impact(impact, me, choices...)` is performed in turn.
  template <class... Impacts>
  ActionType<Choices...> Then(const Impacts&... impacts) && {
    static_assert((std::is_invocable_v<Impacts, Impact&, Actor, typename Choices::Value...> && ...),
                  "Then takes functions of (Impact&, Actor, each choice)");
    const internal::MoveDecoder<Choices...> decoder{
        internal::AddActionSchema(rules_.schema, std::move(schema_)), std::move(choices_)};
    auto then = [... impacts = impacts]([[maybe_unused]] Impact& state, [[maybe_unused]] Actor me,
                                        [[maybe_unused]] typename Choices::Value... values) {
      [[maybe_unused]] const auto perform = [&](const auto& impact) {
        impact(state, me, values...);
      };
      (perform(impacts), ...);
    };
    rules_.actions.push_back(
        {std::make_unique<internal::TypedAction<Constraint, decltype(then), Choices...>>(
            std::move(when_), decoder, std::move(then))});
    return {rules_, decoder};
  }

 private:
  template <class D, class Rule>
  auto With(std::string name, D domain, Rule rule) {
    static_assert(!WideDomain<D>, "a choice takes at most 32 bits");
    DomainSchema values = domain.Describe();
    if (values.type == DomainSchema::Type::kLink) values.min = 1;  // Null cannot be chosen.
    internal::Choice<D, Rule> choice(std::move(domain), values, std::move(rule));
    schema_.choices.push_back({std::move(name), std::move(values)});
    return ActionBuilder<Constraint, Choices..., internal::Choice<D, Rule>>(
        rules_, std::move(schema_), std::move(when_),
        std::tuple_cat(std::move(choices_), std::make_tuple(std::move(choice))));
  }

  Rules& rules_;
  ActionSchema schema_;
  Constraint when_;
  std::tuple<Choices...> choices_;
};

}  // namespace odeon
