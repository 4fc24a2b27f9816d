#include "odeon/bots/built_in.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "odeon/bots/mcts.h"
#include "odeon/bots/scripted.h"
#include "odeon/engine/nearest.h"

namespace odeon {
namespace {

// Makes a move of `action`, letting `pick` take each choice's value from its options.
template <class Pick>
Answer ChoiceByChoice(Turn& turn, int action, Pick pick) {
  const ActionSchema& schema = turn.schema().actions[action];
  std::vector<int32_t> chosen;
  while (chosen.size() < schema.choices.size()) {
    const std::vector<ValueRun> options = turn.Options(action, chosen);
    // No offered choice is a dead end, so the turn has been cancelled.
    if (options.empty()) return kDecline;
    chosen.push_back(pick(options));
  }
  return schema.Encode(chosen);
}

uint64_t SizeOf(ValueRun run) { return int64_t{run.last} - run.first + 1; }

class RandomBot final : public Controller {
 public:
  explicit RandomBot(const Seating& seating) : chance_(seating.seed) {}

  Answer Act(Turn& turn) override {
    if (const std::span<const Move> moves = turn.moves(); !moves.empty()) {
      return moves[chance_.Below(moves.size())];
    }
    const std::vector<int> actions = turn.Actions();
    return ChoiceByChoice(turn, actions[chance_.Below(actions.size())],
                          [this](std::span<const ValueRun> options) { return AnyOf(options); });
  }

 private:
  int32_t AnyOf(std::span<const ValueRun> options) {
    uint64_t count = 0;
    for (const ValueRun run : options) count += SizeOf(run);
    uint64_t place = PlaceBelow(count);
    for (; place >= SizeOf(options.front()); options = options.subspan(1)) {
      place -= SizeOf(options.front());
    }
    return static_cast<int32_t>(options.front().first + static_cast<int64_t>(place));
  }

  // A choice among all 2^32 integers has one more value than a draw's bound can say.
  uint64_t PlaceBelow(uint64_t count) {
    if (count <= UINT32_MAX) return chance_.Below(count);
    const uint64_t half = chance_.Below(count / 2);
    return 2 * half + chance_.Below(2);
  }

  FastChance chance_;
};

class FirstBot final : public Controller {
 public:
  explicit FirstBot(const Seating& /*seating*/) {}

  Answer Act(Turn& turn) override {
    if (!turn.moves().empty()) return turn.moves().front();
    return ChoiceByChoice(turn, turn.Actions().front(),
                          [](std::span<const ValueRun> options) { return options.front().first; });
  }
};

template <class Bot>
Entrant EntrantFor() {
  return {.make = [](const Seating& seating) { return std::make_unique<Bot>(seating); }};
}

template <Entrant (*kMake)()>
absl::StatusOr<Entrant> Plain(const BotSpec& spec, const Catalogue& /*games*/) {
  if (const size_t rest = spec.text.find_first_of(":,"); rest != std::string::npos) {
    return absl::InvalidArgumentError(
        fmt::format("the bot \"{}\" takes no argument and no parameters; leave out {}", spec.name,
                    Quoted(spec.text.substr(rest))));
  }
  Entrant entrant = kMake();
  entrant.label = spec.text;
  return entrant;
}

struct BuiltInBot {
  std::string_view name;
  absl::StatusOr<Entrant> (*enter)(const BotSpec&, const Catalogue&);
};

constexpr std::array kBots = {BuiltInBot{"first", Plain<EntrantFor<FirstBot>>},
                              BuiltInBot{"mcts", MctsEntrant},
                              BuiltInBot{"random", Plain<EntrantFor<RandomBot>>},
                              BuiltInBot{"scripted", Plain<ScriptedEntrant>}};

}  // namespace

std::vector<std::string> BotNames() {
  std::vector<std::string> names;
  names.reserve(kBots.size());
  for (const BuiltInBot& bot : kBots) names.emplace_back(bot.name);
  return names;
}

absl::StatusOr<Entrant> FindBot(std::string_view spec, const Catalogue& games) {
  const absl::StatusOr<BotSpec> parsed = ParseBotSpec(spec);
  if (!parsed.ok()) return parsed.status();
  const auto* const bot = std::ranges::find(kBots, parsed->name, &BuiltInBot::name);
  if (bot != kBots.end()) return bot->enter(*parsed, games);
  return absl::InvalidArgumentError(UnknownName("bot", parsed->name, BotNames()));
}

absl::StatusOr<std::unique_ptr<Controller>> MakeBot(std::string_view spec, const Seed& seed,
                                                    const Catalogue& games) {
  const absl::StatusOr<Entrant> bot = FindBot(spec, games);
  if (!bot.ok()) return bot.status();
  return bot->make({.seed = seed});
}

}  // namespace odeon
