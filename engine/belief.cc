#include "odeon/engine/belief.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "odeon/engine/sample.h"

namespace odeon {
namespace {

bool IsSecret(const Game& game, const Column& column) {
  if (column.derived || column.attribute.address == game.returns().At(Actor{}).address) {
    return false;
  }
  const std::vector<int>& teams = game.schema().teams;
  switch (column.audience.scope) {
    case Audience::Scope::kEveryone:
      return false;
    case Audience::Scope::kTeam:
      return std::ranges::count(teams, teams[0]) != std::ssize(teams);
    case Audience::Scope::kActor:
      return teams.size() > 1;
    case Audience::Scope::kNobody:
      break;
  }
  return true;
}

const Deck<Entity>* DeckOf(const Rules& rules, const DomainSchema& domain) {
  if (domain.type != DomainSchema::Type::kLink) return nullptr;
  const auto deck = std::ranges::find(rules.decks, domain.kind, &Deck<Entity>::id);
  return deck == rules.decks.end() ? nullptr : &*deck;
}

// The name of something hidden. With `but_cards`, of something that no deck accounts for.
std::optional<std::string> FirstSecret(const Game& game, bool but_cards) {
  const Rules& rules = game.rules();
  if (!rules.fog.empty()) return "each " + game.schema().kinds[rules.fog.begin()->first].name;
  if (rules.terrain_fog) return "the terrain";
  for (const Column& column : rules.layout.columns()) {
    const AttributeSchema& attribute = column.attribute;
    if (IsSecret(game, column) && !(but_cards && DeckOf(rules, attribute.domain) != nullptr)) {
      return game.schema().kinds[attribute.kind].name + "." + attribute.name;
    }
  }
  return std::nullopt;
}

}  // namespace

bool HasSecrets(const Game& game) { return FirstSecret(game, /*but_cards=*/false).has_value(); }

absl::Status CanSample(const Game& game) {
  const std::optional<std::string> secret = FirstSecret(game, /*but_cards=*/true);
  if (!secret || game.rules().sampler) return absl::OkStatus();
  return absl::FailedPreconditionError(
      fmt::format("{} can hide {}, which is no card of a deck, and it declares no Sampler",
                  game.schema().name, *secret));
}

Belief::Belief(const Game& game, const View& view, int seat)
    : game_(game), view_(view), viewer_(Actor::InSeat(seat)) {
  CopyView();
  ReviveBeings();
  for (const AttributeSchema& attribute : game.schema().attributes) FollowLinks(attribute);
  RebuildWorld();
}

void Belief::CopyView() {
  seen_.sampled_ = true;
  seen_.cells_ = game_.rules().layout.blank();
  for (const Cell& cell : view_.cells()) {
    if (cell.address < seen_.cells_.size()) seen_.cells_[cell.address] = cell.value;
  }
}

void Belief::ReviveBeings() {
  for (int kind = 0; kind < std::ssize(game_.schema().kinds); ++kind) {
    const PoolLayout* pool = game_.rules().layout.PoolOf(kind);
    if (pool == nullptr) continue;
    int32_t& last_id = seen_.cells_[pool->address + PoolLayout::kLastId];
    for (const int row : view_.Rows(kind)) {
      Layout::MarkAlive(seen_.cells_, *pool, row);
      last_id = std::max(last_id, seen_.cells_[pool->id_address + row]);
    }
  }
}

// A link to a pool gets its target's id, and a card that is seen has been dealt.
void Belief::FollowLinks(const AttributeSchema& attribute) {
  if (attribute.domain.type != DomainSchema::Type::kLink) return;
  const PoolLayout* target_pool = game_.rules().layout.PoolOf(attribute.domain.kind);
  const Deck<Entity>* deck = DeckOf(game_.rules(), attribute.domain);
  if (target_pool == nullptr && deck == nullptr) return;
  const PoolLayout* own_pool = game_.rules().layout.PoolOf(attribute.kind);
  std::vector<int32_t>& cells = seen_.cells_;
  const int rows = game_.schema().kinds[attribute.kind].count;
  for (int row = std::min(rows, 1); row <= rows; ++row) {
    if (own_pool != nullptr && cells[own_pool->id_address + row] == 0) continue;
    for (int element = 0; element < attribute.length; ++element) {
      const uint32_t address = attribute.AddressOf(row, element);
      if (target_pool != nullptr) {
        cells[address + 1] = cells[target_pool->id_address + cells[address]];
      } else if (view_.Get(attribute, row, element)) {
        Layout::MarkDealt(cells, deck->dealt_address, cells[address]);
      } else {
        hidden_cards_.push_back({deck, address});
      }
    }
  }
}

void Belief::RebuildWorld() {
  const int width = seen_.cells_[State::kWorldWidth];
  const int height = seen_.cells_[State::kWorldHeight];
  if (width == 0) return;
  std::vector<Tile> tiles(static_cast<size_t>(width) * height);
  for (const auto& [place, tile] : view_.Terrain()) {
    if (tile != kUnseen) tiles.at(place.y * width + place.x) = tile;
  }
  seen_.world_ = std::make_shared<const World>(width, height, std::move(tiles));
}

void Belief::Draw(State& state, Chance& chance) const {
  state = seen_;
  const Rules& rules = game_.rules();
  Sample sample(game_, state, chance, view_, viewer_);
  if (rules.sampler) {
    rules.sampler(sample);
  } else {
    for (const auto& [deck, address] : hidden_cards_) {
      const Entity card = sample.Deal(*deck);
      sample.cells_[address] = card.row;
    }
  }
  for (const Rules::Hook& rebuild : rules.on_restore) rebuild(sample);
}

}  // namespace odeon
