#include "odeon/services/training/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "odeon/bots/server_bot.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/training/tensors/layout.h"

namespace odeon::training {
namespace {

using hosting::kKiB;
using hosting::Limits;

constexpr int kMostOpponents = 255;
constexpr uint32_t kMostFrameSkip = 1000;
constexpr double kMostWeight = 1e12;

absl::StatusOr<std::shared_ptr<const hosting::Fixture>> FixtureOf(
    const Planner& planner, const hosting::Caller& caller, const v1::GetLayoutRequest& request) {
  v1::CreateMatchesRequest match;
  match.set_game(request.game());
  match.set_version(request.version());
  match.set_world(request.world());
  *match.mutable_settings() = request.settings();
  return hosting::FixtureOf(match, caller, planner.games, planner.limits);
}

absl::Status CheckNumbers(const v1::Open& open, const Limits& limits) {
  if (open.count() < 1 || open.count() > limits.environments) {
    return absl::InvalidArgumentError(
        fmt::format("a batch has 1 to {} environments, not {}", limits.environments, open.count()));
  }
  if (open.opponents_size() > kMostOpponents) {
    return absl::InvalidArgumentError(fmt::format("{} opponents are over the limit of {}",
                                                  open.opponents_size(), kMostOpponents));
  }
  if (open.frame_skip() > kMostFrameSkip) {
    return absl::InvalidArgumentError(
        fmt::format("frame_skip is at most {}, not {}", kMostFrameSkip, open.frame_skip()));
  }
  if (!(open.record() >= 0 && open.record() <= 1)) {
    return absl::InvalidArgumentError(
        fmt::format("record is a share from 0 to 1, not {}", open.record()));
  }
  if (!v1::Autoreset_IsValid(open.autoreset())) {
    return absl::InvalidArgumentError(
        fmt::format("{} is no mode of autoreset", static_cast<int>(open.autoreset())));
  }
  return absl::OkStatus();
}

// Its `up_to` is still its weight.
absl::StatusOr<Opponent> OpponentOf(const Planner& planner, const v1::Opponent& given,
                                    const hosting::HostedGame& game) {
  Opponent opponent{.label = given.label().empty() ? given.bot() : given.label(),
                    .up_to = given.has_weight() ? given.weight() : 1};
  if (!(opponent.up_to >= 0 && opponent.up_to <= kMostWeight)) {
    return absl::InvalidArgumentError(
        fmt::format("an opponent's weight is from 0 to {:g}, not {}", kMostWeight, opponent.up_to));
  }
  if (std::max(std::ssize(given.bot()), std::ssize(given.label())) > planner.limits.name_bytes) {
    return absl::InvalidArgumentError(fmt::format(
        "an opponent's bot or label is over the limit of {} bytes", planner.limits.name_bytes));
  }
  if (opponent.label.empty()) opponent.label = "opponent";
  if (given.bot().empty()) return opponent;
  absl::StatusOr<Entrant> bot =
      FindServerBot(given.bot(), game.rules, planner.games.catalogue(), planner.limits.simulations);
  if (!bot.ok()) return bot.status();
  opponent.bot = *std::move(bot);
  return opponent;
}

absl::Status AddOpponents(const Planner& planner, const v1::Open& open, Plan& plan) {
  double total = 0;
  for (const v1::Opponent& given : open.opponents()) {
    absl::StatusOr<Opponent> opponent = OpponentOf(planner, given, *plan.fixture->game);
    if (!opponent.ok()) return opponent.status();
    opponent->up_to = total += opponent->up_to;
    plan.opponents.push_back(*std::move(opponent));
  }
  if (!plan.opponents.empty() && total == 0) {
    return absl::InvalidArgumentError("every opponent's weight is 0");
  }
  for (Opponent& opponent : plan.opponents) opponent.up_to /= total;
  return absl::OkStatus();
}

}  // namespace

int64_t Plan::EpisodeBytes() const {
  constexpr int64_t kPerEpisode = kKiB;
  constexpr int64_t kPerSeat = 256;
  constexpr int64_t kPerFoggedSeat = 4 * kKiB;
  constexpr int64_t kPerSeatsEvents = 4 * kKiB;
  const Rules& rules = game().rules();
  const int64_t seat_bytes =
      kPerSeat + (rules.fog.empty() ? 0 : kPerFoggedSeat) + (keep_events ? kPerSeatsEvents : 0);
  return kPerEpisode + std::ssize(rules.layout.blank()) * int64_t{sizeof(int32_t)} +
         seats() * seat_bytes;
}

int64_t Plan::EnvironmentBytes() const {
  constexpr int64_t kPerBot = kKiB;
  constexpr int64_t kRowHeadBytes = 32;
  const auto is_bot = [](const Opponent& each) { return each.bot.has_value(); };
  const int bots = std::ranges::any_of(opponents, is_bot) ? seats() - 1 : 0;
  const bool learner_alone = !opponents.empty() && std::ranges::all_of(opponents, is_bot);
  // A seat may have a row of an end and one of a beginning, and each is copied once to be sent.
  const int64_t rows = 4 * (learner_alone ? 1 : seats());
  return EpisodeBytes() + bots * kPerBot +
         rows * (kRowHeadBytes + static_cast<int64_t>(tensor_bytes()));
}

absl::Status Planner::Describe(const hosting::Caller& caller, const v1::GetLayoutRequest& request,
                               v1::GetLayoutResponse& response) const {
  const auto fixture = FixtureOf(*this, caller, request);
  if (!fixture.ok()) return fixture.status();
  const hosting::HostedGame& game = *(*fixture)->game;
  absl::StatusOr<v1::Layout> layout = tensors::LayoutOf(*game.rules, request.window());
  if (!layout.ok()) return layout.status();
  *response.mutable_game() = game.schema;
  *response.mutable_layout() = *std::move(layout);
  return absl::OkStatus();
}

absl::StatusOr<Plan> Planner::PlanOf(const hosting::Caller& caller, const v1::Open& open) const {
  if (absl::Status status = CheckNumbers(open, limits); !status.ok()) return status;
  const auto fixture = FixtureOf(*this, caller, open.game());
  if (!fixture.ok()) return fixture.status();
  const Game& game = *(*fixture)->game->rules;
  const Schema& schema = game.schema();
  if (std::cmp_greater_equal(open.seat(), schema.seats())) {
    return hosting::NoSuchSeat(open.seat(), schema.seats());
  }
  const absl::StatusOr<v1::Layout> layout = tensors::LayoutOf(game, open.game().window());
  if (!layout.ok()) return layout.status();

  Plan plan{.fixture = *fixture,
            .account = {budget, caller.account},
            .layout = *layout,
            .encoder = tensors::Encoder(schema, *layout),
            .frame_skip = std::max(1, static_cast<int>(open.frame_skip())),
            .record_share = static_cast<uint64_t>(std::ceil(open.record() * Plan::kEveryEpisode)),
            .refuse_illegal = open.refuse_illegal(),
            .report_all = open.report_all(),
            .keep_events = open.keep_events()};
  if (open.has_seat()) plan.seat = static_cast<int>(open.seat());
  if (open.autoreset() != v1::AUTORESET_UNSPECIFIED) plan.autoreset = open.autoreset();
  if (layout->picks() > 0 && !open.whole_moves()) {
    for (const ActionSchema& action : schema.actions) {
      plan.digits.push_back(tensors::DigitsOf(action));
    }
  }
  if (std::cmp_greater(plan.tensor_bytes(), limits.message_bytes - kKiB)) {
    return absl::InvalidArgumentError(
        fmt::format("a tensor of {} bytes is over the limit of {} bytes a message",
                    plan.tensor_bytes(), limits.message_bytes));
  }
  if (absl::Status status = AddOpponents(*this, open, plan); !status.ok()) return status;
  return plan;
}

}  // namespace odeon::training
