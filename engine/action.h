#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "odeon/engine/choice.h"
#include "odeon/engine/impact.h"

namespace odeon {

// The values from `first` to `last`, both included.
struct ValueRun {
  int32_t first = 0;
  int32_t last = 0;

  friend bool operator==(ValueRun, ValueRun) = default;
};

// The rules of one action. Types are erased here, once, so the game's lambdas inline inside.
class Action {
 public:
  virtual ~Action() = default;

  // True if the constraint holds and some complete sequence of choices exists.
  virtual bool IsAvailable(const State& state, Actor me) const = 0;
  virtual void AppendMoves(const State& state, Actor me, std::vector<Move>& moves) const = 0;
  // Appends the values of the choice after `chosen` that lead to a complete move.
  virtual void AppendOptions(const State& state, Actor me, std::span<const int32_t> chosen,
                             std::vector<ValueRun>& options) const = 0;
  virtual bool IsIndependent(int choice) const = 0;
  // `move` is one of this action's, here and below.
  virtual bool Allows(const State& state, Actor me, Move move) const = 0;
  virtual void Apply(Impact& impact, Actor me, Move move) const = 0;
};

namespace internal {

// Turns the moves of one action into the typed values of its choices.
template <class... Choices>
struct MoveDecoder {
  using Values = std::tuple<typename Choices::Value...>;

  uint64_t first_move;
  std::tuple<Choices...> choices;

  Values Decode(Move move) const {
    Values values;
    Fill<sizeof...(Choices)>(move.index - first_move, values);
    return values;
  }

  template <size_t kLeft>
  void Fill(uint64_t index, Values& values) const {
    if constexpr (kLeft == 1) {
      std::get<0>(values) = std::get<0>(choices).AtPlace(index);
    } else if constexpr (kLeft > 1) {
      const auto& choice = std::get<kLeft - 1>(choices);
      std::get<kLeft - 1>(values) = choice.AtPlace(index % choice.size());
      Fill<kLeft - 1>(index / choice.size(), values);
    }
  }
};

template <class When, class Then, class... Choices>
class TypedAction final : public Action {
 public:
  TypedAction(When when, MoveDecoder<Choices...> decoder, Then then)
      : when_(std::move(when)), decoder_(std::move(decoder)), then_(std::move(then)) {}

  bool IsAvailable(const State& state, Actor me) const override {
    return when_(state, me) && CanComplete(state, me);
  }

  void AppendMoves(const State& state, Actor me, std::vector<Move>& moves) const override {
    if (when_(state, me)) List(state, me, 0, moves);
  }

  void AppendOptions(const State& state, Actor me, std::span<const int32_t> chosen,
                     std::vector<ValueRun>& options) const override {
    if (when_(state, me)) Descend(state, me, chosen, options);
  }

  bool IsIndependent(int choice) const override {
    return std::array<bool, kChoices>{Choices::kIndependent...}.at(choice);
  }

  bool Allows(const State& state, Actor me, Move move) const override {
    return when_(state, me) && AllowsRest(state, me, decoder_.Decode(move));
  }

  void Apply(Impact& impact, Actor me, Move move) const override {
    std::apply([&](auto... values) { then_(impact, me, values...); }, decoder_.Decode(move));
  }

 private:
  static constexpr size_t kChoices = sizeof...(Choices);

  // Appends each way to complete `earlier`, whose places make up `index`.
  template <class... Earlier>
  void List(const State& state, Actor me, uint64_t index, std::vector<Move>& moves,
            Earlier... earlier) const {
    if constexpr (sizeof...(Earlier) == kChoices) {
      moves.push_back({decoder_.first_move + index});
    } else {
      const auto& choice = std::get<sizeof...(Earlier)>(decoder_.choices);
      const auto next = [&, first = index * choice.size()](uint64_t place) {
        List(state, me, first + place, moves, earlier..., choice.AtPlace(place));
      };
      choice.Each(state, me, next, earlier...);
    }
  }

  template <class... Earlier>
  bool CanComplete(const State& state, Actor me, Earlier... earlier) const {
    if constexpr (IndependentFrom(sizeof...(Earlier))) {
      return true;
    } else {
      const auto next = [&](auto value) { return CanComplete(state, me, earlier..., value); };
      return std::get<sizeof...(Earlier)>(decoder_.choices).Any(state, me, next, earlier...);
    }
  }

  template <class... Earlier>
  bool AllowsRest(const State& state, Actor me,
                  const typename MoveDecoder<Choices...>::Values& values,
                  Earlier... earlier) const {
    if constexpr (sizeof...(Earlier) == kChoices) {
      return true;
    } else {
      const auto value = std::get<sizeof...(Earlier)>(values);
      return std::get<sizeof...(Earlier)>(decoder_.choices).Allows(state, me, value, earlier...) &&
             AllowsRest(state, me, values, earlier..., value);
    }
  }

  // True if every choice from `first` on is independent.
  static constexpr bool IndependentFrom(size_t first) {
    [[maybe_unused]] size_t choice = 0;
    return ((choice++ < first || Choices::kIndependent) && ...);
  }

  template <class... Earlier>
  void Descend(const State& state, Actor me, std::span<const int32_t> chosen,
               std::vector<ValueRun>& options, Earlier... earlier) const {
    constexpr size_t kDepth = sizeof...(Earlier);
    if constexpr (kDepth < kChoices) {
      const auto& choice = std::get<kDepth>(decoder_.choices);
      using Value = typename std::remove_cvref_t<decltype(choice)>::Value;
      if (kDepth < chosen.size()) {
        const auto value = FromCell<Value>(chosen[kDepth]);
        if (ToCell(value) == chosen[kDepth] && choice.Allows(state, me, value, earlier...)) {
          Descend(state, me, chosen, options, earlier..., value);
        }
      } else if constexpr (IndependentFrom(kDepth)) {
        options.push_back({ToCell(choice.AtPlace(0)), ToCell(choice.AtPlace(choice.size() - 1))});
      } else {
        const auto offer = [&](uint64_t place) {
          const Value value = choice.AtPlace(place);
          if (CanComplete(state, me, earlier..., value)) {
            options.push_back({ToCell(value), ToCell(value)});
          }
        };
        choice.Each(state, me, offer, earlier...);
      }
    }
  }

  When when_;
  MoveDecoder<Choices...> decoder_;
  Then then_;
};

}  // namespace internal
}  // namespace odeon
