#include "odeon/services/tournaments/ratings/field.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace odeon::ratings {
namespace {

using Link = Field::Link;
using Arcs = std::vector<std::vector<int>>;

// In a fixed order, so that rounding does not depend on the order in which results came.
std::vector<Link> LinksOf(const Evidence& evidence) {
  std::vector<Link> parts;
  parts.reserve(evidence.duels().size());
  for (const auto& [players, duel] : evidence.duels()) {
    parts.push_back({players.first, players.second, duel.games, duel.score, &duel});
  }
  for (const auto& [players, circle] : evidence.circles()) {
    const size_t size = players.size();
    for (size_t first = 0; first < size; ++first) {
      for (size_t second = first + 1; second < size; ++second) {
        const double score = circle.scores[first * size + second];
        const double games = score + circle.scores[second * size + first];
        if (games > 0) parts.push_back({players[first], players[second], games, score});
      }
    }
  }
  const auto key = [](const Link& link) { return (int64_t{link.first} << 32U) + link.second; };
  std::ranges::sort(parts, {}, key);
  size_t kept = 0;
  for (const Link& part : parts) {
    if (kept == 0 || key(parts[kept - 1]) != key(part)) {
      parts[kept++] = part;
      continue;
    }
    Link& link = parts[kept - 1];
    link.games += part.games;
    link.score += part.score;
    if (part.duel != nullptr) link.duel = part.duel;
  }
  parts.resize(kept);
  return parts;
}

// Numbers from 1 the sets that each start reaches first. A start with no arcs keeps 0.
std::vector<int> Flood(const Arcs& arcs, const std::vector<int>& starts) {
  std::vector<int> sets(arcs.size());
  std::vector<int> open;
  int count = 0;
  for (const int start : starts) {
    if (sets[start] != 0 || arcs[start].empty()) continue;
    sets[start] = ++count;
    open.push_back(start);
    while (!open.empty()) {
      const int from = open.back();
      open.pop_back();
      for (const int to : arcs[from]) {
        if (sets[to] != 0) continue;
        sets[to] = count;
        open.push_back(to);
      }
    }
  }
  return sets;
}

std::vector<int> Groups(const std::vector<Link>& links, int players) {
  Arcs met(players);
  for (const Link& link : links) {
    met[link.first].push_back(link.second);
    met[link.second].push_back(link.first);
  }
  std::vector<int> all(players);
  std::iota(all.begin(), all.end(), 0);
  return Flood(met, all);
}

// Those that a depth-first search leaves last come first.
std::vector<int> LastFinishedFirst(const Arcs& arcs) {
  std::vector<int> order;
  std::vector<bool> seen(arcs.size());
  std::vector<std::pair<int, size_t>> path;
  for (int start = 0; start < std::ssize(arcs); ++start) {
    if (!seen[start]) path.emplace_back(start, 0);
    while (!path.empty()) {
      auto& [from, tried] = path.back();
      seen[from] = true;
      if (tried == arcs[from].size()) {
        order.push_back(from);
        path.pop_back();
      } else if (const int to = arcs[from][tried++]; !seen[to]) {
        path.emplace_back(to, 0);
      }
    }
  }
  std::ranges::reverse(order);
  return order;
}

// The strongly connected components of "has scored against", by Kosaraju's method.
std::vector<int> BoundedSets(const std::vector<Link>& links, int players) {
  Arcs scored(players);
  Arcs conceded(players);
  const auto add = [&](int from, int to) {
    scored[from].push_back(to);
    conceded[to].push_back(from);
  };
  for (const Link& link : links) {
    if (link.score > 0) add(link.first, link.second);
    if (link.score < link.games) add(link.second, link.first);
  }
  // Else whoever has conceded nothing would be left for the next start to reach.
  for (int player = 0; player < players; ++player) conceded[player].push_back(player);
  return Flood(conceded, LastFinishedFirst(scored));
}

// Each player's group if it is in the one largest of that group's sets, and else 0.
std::vector<int> InLargest(const std::vector<int>& sets, const std::vector<int>& groups) {
  struct Largest {
    int size = 1;
    int set = 0;  // 0 while two are level.
  };
  std::vector<int> sizes(sets.size() + 1);
  for (const int set : sets) ++sizes[set];
  std::vector<Largest> largest(sets.size() + 1);
  for (size_t player = 0; player < sets.size(); ++player) {
    Largest& best = largest[groups[player]];
    const int set = sets[player];
    if (sizes[set] > best.size) best = {sizes[set], set};
    if (sizes[set] == best.size && set != best.set) best.set = 0;
  }
  std::vector<int> kept = groups;
  for (size_t player = 0; player < sets.size(); ++player) {
    if (largest[groups[player]].set != sets[player]) kept[player] = 0;
  }
  return kept;
}

}  // namespace

Division Divide(const Evidence& evidence, int players, bool bounded_only) {
  const std::vector<Link> links = LinksOf(evidence);
  std::vector<int> groups = Groups(links, players);
  const std::vector<int> homes =
      bounded_only ? InLargest(BoundedSets(links, players), groups) : groups;

  // The first takes those who are not rated.
  std::vector<Field> fields(players == 0 ? 1 : std::ranges::max(groups) + 1);
  std::vector<int> places(players);
  for (int player = 0; player < players; ++player) {
    std::vector<int>& members = fields[homes[player]].players;
    places[player] = static_cast<int>(members.size());
    members.push_back(player);
  }
  for (Link link : links) {
    if (homes[link.first] != homes[link.second]) continue;
    Field& field = fields[homes[link.first]];
    link.first = places[link.first];
    link.second = places[link.second];
    field.links.push_back(link);
  }
  for (const auto& circle : evidence.circles()) {
    for (const int player : circle.first) {
      auto& circles = fields[homes[player]].circles;
      if (circles.empty() || circles.back() != &circle) circles.push_back(&circle);
    }
  }
  fields[0] = {};
  std::erase_if(fields, [](const Field& field) { return field.players.empty(); });
  return {std::move(groups), std::move(fields)};
}

}  // namespace odeon::ratings
