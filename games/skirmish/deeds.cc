#include "odeon/games/skirmish/deeds.h"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

namespace odeon::skirmish {
namespace {

constexpr std::array<Place, 4> kSteps = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

class Resolver {
 public:
  Resolver(const Arena& arena, Impact& s, const std::vector<Intent>& intents)
      : arena_(arena),
        s_(s),
        together_(arena.tuning.mode == Mode::kConcurrent),
        plans_(arena.players.count + 1) {
    for (const Intent& intent : intents) {
      Plan& plan = plans_[intent.player.row];
      plan = {intent, s.Get(arena.avatar_of, intent.player)};
      if (intent.deed != Deed::kAttack && intent.deed != Deed::kMove) continue;
      plan.target = arena.Wrapped(
          s, arena.PlaceOf(s, intent.player) + kSteps.at(static_cast<size_t>(intent.way)));
      Claim& claim = claims_[KeyOf(plan.target)];
      if (intent.deed == Deed::kAttack) continue;
      plan.progress = Progress::kPending;
      if (together_) claim.Add(intent.player, 1);
    }
  }

  void Do(Actor player) {
    Plan& plan = plans_[player.row];
    switch (plan.deed) {
      case Deed::kWait:
        return s_.Emit(arena_.waited, Only(player));
      case Deed::kPickUp:
        return PickUp(plan);
      case Deed::kDrop:
        return Drop(plan);
      case Deed::kAttack:
        return Attack(plan);
      case Deed::kMove:
        if (plan.progress == Progress::kPending) MoveChain(plan);
    }
  }

 private:
  enum class Progress : uint8_t { kSettled, kPending, kFollowed };

  struct Plan : Intent {
    Avatar avatar;
    Place target;                            // From where it stood as the turn began.
    Progress progress = Progress::kSettled;  // Of a move.
  };

  // Who is moving to a cell. While there is one, the sum of their rows is its own.
  struct Claim {
    int movers = 0;
    int rows = 0;

    void Add(Actor player, int sign) {
      movers += sign;
      rows += sign * player.row;
    }
  };

  static int64_t KeyOf(Place at) { return int64_t{at.y} * (int64_t{1} << 32U) + at.x; }

  void Fail(Plan& plan, Cause cause) {
    plan.progress = Progress::kSettled;
    s_.Emit(arena_.failed, Only(plan.player), plan.deed, cause);
  }

  void PickUp(Plan& plan) {
    const Item item = arena_.item_at.At(s_, arena_.PlaceOf(s_, plan.player));
    if (!item || arena_.KindOf(s_, item).group != Interactable::Group::kArtefact) {
      return Fail(plan, Cause::kNoArtefact);
    }
    for (int slot = 0; slot < arena_.tuning.backpack; ++slot) {
      if (s_.Get(arena_.backpack, plan.player, slot) != 0) continue;
      s_.Set(arena_.backpack, plan.player, slot, s_.Get(arena_.item_kind, item));
      s_.Emit(arena_.picked_up, Only(plan.player), s_.Get(arena_.item_kind, item));
      return arena_.RemoveItem(s_, item);
    }
    Fail(plan, Cause::kBackpackFull);
  }

  void Drop(Plan& plan) {
    const int kind = s_.Get(arena_.backpack, plan.player, plan.slot);
    if (kind == 0) return Fail(plan, Cause::kEmptySlot);
    s_.Set(arena_.backpack, plan.player, plan.slot, 0);
    s_.Emit(arena_.dropped, Only(plan.player), kind);
  }

  void Attack(Plan& plan) {
    Avatar victim = arena_.avatar_at.At(s_, plan.target);
    if (const Claim& claim = claims_.at(KeyOf(plan.target));
        !victim && claim.movers == 1 && Arena::IsFloor(s_, plan.target)) {
      victim = plans_[claim.rows].avatar;
    }
    if (!victim || victim == plan.avatar) return Fail(plan, Cause::kNoTarget);
    const int damage = std::clamp(arena_.StatOf(s_, plan.avatar, Stat::kAttack) -
                                      arena_.StatOf(s_, victim, Stat::kResistance),
                                  0, Arena::kMostStat);
    const Actor owner = s_.Get(arena_.player_of, victim);
    s_.Emit(arena_.attacked, Only(plan.player), plan.way, damage);
    s_.Emit(arena_.was_hit, Only(owner), damage);
    arena_.Change(s_, victim, Stat::kHealth, -damage);
    if (s_.Get(arena_.health, victim) > 0) return;

    // It comes back where it spoils nobody's move, and meets no attack.
    arena_.Die(s_, victim, [this](Place at) { return claims_.contains(KeyOf(at)); });
    Plan& lost = plans_[owner.row];
    if (lost.progress != Progress::kPending) return;
    if (together_) claims_.at(KeyOf(lost.target)).Add(owner, -1);
    Fail(lost, Cause::kDied);
  }

  std::optional<Cause> Hindrance(const Plan& plan) const {
    if (!s_.bounds().Contains(plan.target)) return Cause::kOffTheMap;
    if (!Arena::IsFloor(s_, plan.target)) return Cause::kObstacle;
    if (claims_.at(KeyOf(plan.target)).movers > 1) return Cause::kContested;
    return std::nullopt;
  }

  // Follows the occupants to the head of the line, whose fate is that of all.
  void MoveChain(Plan& first) {
    chain_.clear();
    std::optional<Cause> cause;
    for (Plan* plan = &first; plan != nullptr && !cause;) {
      plan->progress = Progress::kFollowed;
      chain_.push_back(plan);
      cause = Hindrance(*plan);
      const Avatar occupant = cause ? Avatar{} : arena_.avatar_at.At(s_, plan->target);
      plan = occupant ? &plans_[s_.Get(arena_.player_of, occupant).row] : nullptr;
      if (plan == nullptr) continue;
      if (plan->progress == Progress::kFollowed) {
        cause = Cause::kLoop;
      } else if (plan->progress == Progress::kSettled || !together_) {
        cause = Cause::kOccupied;
      }
    }
    for (; !chain_.empty(); chain_.pop_back()) {
      Plan& plan = *chain_.back();
      if (cause) {
        Fail(plan, *cause);
        if (cause != Cause::kLoop) cause = Cause::kOccupied;
        continue;
      }
      plan.progress = Progress::kSettled;
      arena_.avatar_at.Lift(s_, plan.avatar);
      arena_.avatar_at.Put(s_, plan.avatar, plan.target);
      s_.Emit(arena_.moved, Only(plan.player), plan.way);
    }
  }

  const Arena& arena_;
  Impact& s_;
  const bool together_;
  std::vector<Plan> plans_;  // By the player's row.
  // Each cell that is attacked or moved to. It is looked in and never gone through.
  std::unordered_map<int64_t, Claim> claims_;
  std::vector<Plan*> chain_;
};

}  // namespace

void Resolve(const Arena& arena, Impact& s, const std::vector<Intent>& intents) {
  Resolver resolver(arena, s, intents);
  for (const Intent& intent : intents) resolver.Do(intent.player);
}

}  // namespace odeon::skirmish
