// The checks on what is hidden: that it does not show, and that it can be made up.

#include <algorithm>
#include <exception>

#include "odeon/engine/belief.h"
#include "odeon/engine/conformance/checks.h"

namespace odeon::conformance {
namespace {

// For each viewer at each step.
constexpr int kMostTrials = 4;

struct Secret {
  const Column* column;
  int32_t row;
  uint32_t address;
};

std::vector<Secret> SecretsFrom(const Walk& walk, int who) {
  const View& all = walk.view(Viewer::kReferee);
  std::vector<Secret> secrets;
  for (const Column& column : walk.game().rules().layout.columns()) {
    const AttributeSchema& attribute = column.attribute;
    const PoolLayout* pool = walk.game().rules().layout.PoolOf(attribute.kind);
    if (column.derived || (pool != nullptr && attribute.address == pool->id_address)) continue;
    if (column.audience == kEveryone && !all.schema().kinds[attribute.kind].fogged) continue;
    for (const int row : all.Rows(attribute.kind)) {
      if (walk.viewer(who).Shows(walk.state(), column, row)) continue;
      for (int element = 0; element < attribute.length; ++element) {
        secrets.push_back({&column, row, attribute.AddressOf(row, element)});
      }
    }
  }
  return secrets;
}

// The state with another value there, if there is one. A link is never made null: where a slot is
// empty is seldom a secret.
std::optional<State> Altered(const Walk& walk, const Secret& secret, FastChance& luck) {
  const Layout& layout = walk.game().rules().layout;
  const DomainSchema& domain = secret.column->attribute.domain;
  const bool is_link = domain.type == DomainSchema::Type::kLink;
  const int64_t least = is_link ? 1 : std::max<int64_t>(domain.min, INT32_MIN);
  if (least > domain.max || least > INT32_MAX) return std::nullopt;
  const int64_t size = std::min<int64_t>(domain.max, INT32_MAX) - least + 1;
  const auto value = static_cast<int32_t>(least + luck.Below(std::min<int64_t>(size, UINT32_MAX)));

  std::vector<int32_t> cells(walk.state().cells().begin(), walk.state().cells().end());
  if (std::exchange(cells[secret.address], value) == value) return std::nullopt;
  if (domain.wide) cells[secret.address + 1] = value < 0 ? -1 : 0;
  if (const PoolLayout* pool = is_link ? layout.PoolOf(domain.kind) : nullptr) {
    cells[secret.address + 1] = cells[pool->id_address + value];
    if (cells[secret.address + 1] == 0) return std::nullopt;
  }
  std::vector<int32_t> buffer;
  auto state = walk.game().Restore(layout.Pack(cells, buffer), walk.state().shared_world());
  return state.ok() ? std::optional(*std::move(state)) : std::nullopt;
}

// What the viewer could tell of the change, if the value stays hidden.
std::optional<std::string> Leak(const Walk& walk, int who, const Secret& secret,
                                const State& altered) {
  Viewer viewer = walk.viewer(who);
  Observation ignored;
  viewer.Look(altered, walk.happenings(), ignored);
  if (viewer.Shows(altered, *secret.column, secret.row)) return std::nullopt;
  if (auto difference = Difference(walk.view(who), viewer.view()))
    return "in its view " + *difference;
  if (who == Viewer::kPublic) return std::nullopt;
  const auto difference = Difference(OfferTo(walk.viewer(who), walk.game(), walk.state(), who),
                                     OfferTo(viewer, walk.game(), altered, who));
  return difference ? std::optional("it " + *difference) : std::nullopt;
}

void CheckDecks(const Walk& walk, const State& sample) {
  const Rules& rules = walk.game().rules();
  for (const Deck<Entity>& deck : rules.decks) {
    if (rules.sampler || sample.Undealt(deck) == walk.state().Undealt(deck)) continue;
    Fail(
        "sampling",
        R"(the deck "{}" has {} cards left, and {} in a state made up from a view. Keep each dealt )"
        "card in one attribute and show those that are empty, or declare a Sampler",
        rules.schema.kinds[deck.id].name, walk.state().Undealt(deck), sample.Undealt(deck));
  }
}

void CheckSample(const Walk& walk, int seat, FastChance& luck) {
  const Game& game = walk.game();
  State sample;
  Belief(game, walk.view(seat), seat).Draw(sample, luck);
  CheckDecks(walk, sample);
  if (const auto difference = Difference(walk.view(seat), FreshView(game, sample, seat))) {
    Fail("sampling", "for seat {}, in the match and then in a state made up from its view, {}",
         seat, *difference);
  }
  if (const auto difference =
          Difference(OfferTo(walk.viewer(seat), game, walk.state(), seat),
                     OfferTo(Viewer(game, Viewer::kReferee), game, sample, seat))) {
    Fail(
        "sampling",
        "in the match and then in a state made up from its view, seat {} {}. No view holds steps()",
        seat, *difference);
  }
}

}  // namespace

void CheckSecrecy(const Walk& walk, FastChance& luck) {
  // Under fog the public sees where the seats' sights overlap, which follows from where they are.
  const Rules& rules = walk.game().rules();
  const int first = rules.fog.empty() && !rules.terrain_fog ? Viewer::kPublic : 0;
  for (int who = first; who < walk.game().schema().seats(); ++who) {
    const std::vector<Secret> secrets = SecretsFrom(walk, who);
    for (int trial = 0; trial < kMostTrials && !secrets.empty(); ++trial) {
      const Secret& secret = secrets[luck.Below(secrets.size())];
      std::optional<std::string> leak;
      try {
        const std::optional<State> altered = Altered(walk, secret, luck);
        if (altered) leak = Leak(walk, who, secret, *altered);
      } catch (const std::exception&) {
        continue;  // The rules need not cope with a state that play cannot reach.
      }
      if (!leak) continue;
      Fail("secrecy", "{} is hidden from {}, but when it is changed, {}",
           CellName(walk.game().schema(), secret.address), ViewerName(who), *leak);
    }
  }
}

void CheckSampling(const Walk& walk, FastChance& luck) {
  for (int seat = 0; seat < walk.game().schema().seats(); ++seat) {
    if (!walk.game().CanAct(walk.state(), seat)) continue;
    try {
      CheckSample(walk, seat, luck);
    } catch (const RuleError& error) {
      Fail("sampling", "no state can be made up from the view of seat {}: {}", seat, error.what());
    }
  }
}

}  // namespace odeon::conformance
