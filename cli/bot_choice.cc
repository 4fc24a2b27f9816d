#include "odeon/cli/bot_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "odeon/bots/bot_spec.h"
#include "odeon/bots/built_in.h"
#include "odeon/cli/uci/uci_bot.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {

std::string BotChoices() { return fmt::format("{} or uci:PATH", fmt::join(BotNames(), ", ")); }

absl::StatusOr<Entrant> ChooseBot(const std::string& word, const Context& context,
                                  int games_at_once) {
  const absl::StatusOr<BotSpec> spec = ParseBotSpec(word);
  if (!spec.ok()) return spec.status();
  if (spec->name == "uci") return uci::StartBot(*spec, games_at_once, context.output());
  std::vector<std::string> names = BotNames();
  if (std::ranges::find(names, spec->name) != names.end()) {
    return FindBot(word, context.catalogue());
  }
  names.emplace_back("uci");
  return absl::InvalidArgumentError(UnknownName("bot", spec->name, names));
}

}  // namespace odeon::cli
