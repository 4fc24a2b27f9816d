#include "odeon/bots/scripted_trader.h"

#include <algorithm>
#include <string>
#include <vector>

namespace odeon {
namespace {

constexpr int kFar = 1000;

// One turn's search for the best trade. Towns and shops go by their rows.
class Planner {
 public:
  explicit Planner(const Turn& turn)
      : view_(turn.view()),
        schema_(turn.schema()),
        me_(turn.seat() + 1),
        towns_(std::ssize(view_.Rows(schema_.FindKind("town").value()))),
        here_(Get("trader", "town", me_)),
        best_(MoveOf("wait", {})) {
    const auto hours = std::ranges::find(schema_.settings, "hours", &SettingSchema::name);
    time_ = Get("scene", "days_left", 0) * std::stoi(hours->value) + Get("trader", "hours", me_);
    const AttributeSchema& cups = *schema_.FindAttribute(Schema::kActorKind, "cups");
    drinks_ = cups.length;
    room_ = static_cast<int>(cups.domain.max);
    for (int drink = 0; drink < drinks_; ++drink) room_ -= Get("trader", "cups", me_, drink);
    MeasureRoads();
  }

  Move Best() && {
    const std::vector<int> shops = view_.Rows(schema_.FindKind("shop").value());
    for (int drink = 0; drink < drinks_; ++drink) {
      const int held = Get("trader", "cups", me_, drink);
      for (int town = 1; town <= towns_; ++town) {
        const int orders = Get("town", "orders", town, drink);
        const int offer = Get("town", "offer", town, drink);
        if (const int amount = std::min(held, orders); amount > 0) {
          Weigh(amount * offer, hops_[here_][town] + 1, town, MoveOf("sell", {drink, amount}));
        }
        for (const int shop : shops) WeighPurchase(shop, drink, town, orders - held, offer);
      }
    }
    return best_;
  }

 private:
  int Get(const char* kind, const char* attribute, int row, int element = 0) const {
    return static_cast<int>(view_.Get(kind, attribute, row, element).value());
  }

  Move MoveOf(const char* action, const std::vector<int32_t>& choices) const {
    return std::ranges::find(schema_.actions, action, &ActionSchema::name)->Encode(choices);
  }

  void MeasureRoads() {
    hops_.assign(towns_ + 1, std::vector<int>(towns_ + 1, kFar));
    for (int from = 1; from <= towns_; ++from) {
      for (int to = 1; to <= towns_; ++to) {
        if (Get("town", "roads", from, to - 1) != 0) hops_[from][to] = 1;
      }
      hops_[from][from] = 0;
    }
    for (int via = 1; via <= towns_; ++via) {
      for (std::vector<int>& from : hops_) {
        for (int to = 1; to <= towns_; ++to)
          from[to] = std::min(from[to], from[via] + hops_[via][to]);
      }
    }
  }

  void WeighPurchase(int shop, int drink, int buyer, int wanted, int offer) {
    const int price = Get("shop", "price", shop, drink);
    if (price >= offer) return;
    const int amount = std::min(
        {wanted, room_, Get("shop", "stock", shop, drink), Get("trader", "coins", me_) / price});
    if (amount <= 0) return;
    const int town = Get("shop", "town", shop);
    Weigh(amount * (offer - price), hops_[here_][town] + hops_[town][buyer] + 2, town,
          MoveOf("buy", {shop, drink, amount}));
  }

  // A trade that takes `hours` in all, and begins with `move` in `town`.
  void Weigh(int gain, int hours, int town, Move move) {
    if (hours > time_ || gain * best_hours_ <= best_gain_ * hours) return;
    best_gain_ = gain;
    best_hours_ = hours;
    best_ = move;
    for (int next = 1; next <= towns_; ++next) {
      if (hops_[here_][next] == 1 && hops_[next][town] < hops_[here_][town]) {
        best_ = MoveOf("travel", {next});
      }
    }
  }

  const View& view_;
  const Schema& schema_;
  const int me_;
  const int towns_;
  const int here_;
  int drinks_ = 0;
  int room_ = 0;  // In the bag.
  int time_ = 0;  // The hours left in the game.
  std::vector<std::vector<int>> hops_;
  Move best_;
  int best_gain_ = 0;
  int best_hours_ = 1;
};

class Trader final : public Controller {
 public:
  Answer Act(Turn& turn) override { return Planner(turn).Best(); }
};

}  // namespace

std::unique_ptr<Controller> MakeTrader(const Seating& /*seating*/) {
  return std::make_unique<Trader>();
}

}  // namespace odeon
