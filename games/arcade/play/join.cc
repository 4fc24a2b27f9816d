#include "odeon/games/arcade/play/join.h"

#include <algorithm>
#include <optional>

#include "odeon/games/arcade/play/evaluate.h"

namespace odeon::arcade {
namespace {

class Search {
 public:
  Search(Play& play, const Activator& rule, const Cast& cast)
      : play_(play), rule_(rule), cast_(cast) {}

  const std::optional<Cast>& Run() {
    Try(0, cast_.self(), 0);
    return best_;
  }

 private:
  bool IsTrue(const Query& query) const {
    const Thing thing = cast_.bound[query.binding];
    if (query.type == Query::Type::kIsKind) return (query.kinds & Bit(thing.kind)) != 0;
    if (query.type == Query::Type::kHolds) return Evaluate(play_, query.condition, cast_) != 0;
    return std::ranges::binary_search(play_.TouchesOf(thing), cast_.bound[query.second], {},
                                      &Touch::other);
  }

  // Gives that step's variable a value, and goes on from there.
  void Try(size_t step, Thing thing, Fixed score) {
    const std::vector<Query>& queries = rule_.join[step].queries;
    play_.stage.Charge(2 + std::ssize(queries));
    for (size_t earlier = 0; earlier < step; ++earlier) {
      if (cast_.bound[rule_.join[earlier].binding] == thing) return;
    }
    cast_.bound[rule_.join[step].binding] = thing;
    for (const Query& query : queries) {
      if (IsTrue(query) != query.negated) {
        score = Saturated(score + Evaluate(play_, query.score, cast_));
      } else if (query.score.empty()) {
        return;
      }
    }
    if (++step == rule_.join.size()) return Consider(score);
    const JoinStep& next = rule_.join[step];
    if (next.touching == kNoBinding) {
      return play_.stage.ForEach(next.kinds, [&](Thing each) { Try(step, each, score); });
    }
    for (const Touch& touch : play_.TouchesOf(cast_.bound[next.touching])) {
      play_.stage.Charge(1);
      if ((next.kinds & Bit(touch.other.kind)) != 0) Try(step, touch.other, score);
    }
  }

  void Consider(Fixed score) {
    const Thing first = rule_.binds.empty() ? cast_.self() : cast_.bound[rule_.binds[0]];
    const int64_t distance =
        SquaredDistance(play_.stage.PositionOf(cast_.self()), play_.stage.PositionOf(first));
    if (best_ && (score < best_->score || (score == best_->score && distance >= distance_))) return;
    best_ = cast_;
    best_->score = score;
    if (!rule_.binds.empty()) best_->bound[kOther] = first;
    distance_ = distance;
  }

  Play& play_;
  const Activator& rule_;
  Cast cast_;
  std::optional<Cast> best_;
  int64_t distance_ = 0;
};

}  // namespace

bool Join(Play& play, const Activator& rule, Cast& cast) {
  Search search(play, rule, cast);
  const std::optional<Cast>& best = search.Run();
  if (!best || (!rule.amount.empty() && best->score < Evaluate(play, rule.amount, cast)))
    return false;
  cast = *best;
  return true;
}

}  // namespace odeon::arcade
