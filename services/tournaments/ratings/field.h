#pragma once

#include <vector>

#include "odeon/services/tournaments/ratings/evidence.h"

namespace odeon::ratings {

// Players whose ratings are fitted together. It borrows from the evidence.
struct Field {
  // All games between two players, who are given by their places in `players`.
  struct Link {
    int first = 0;  // The lower.
    int second = 0;
    double games = 0;
    double score = 0;
    const Evidence::Duel* duel = nullptr;  // Null if they have met only among others.
  };

  std::vector<int> players;  // Rising. At least two.
  std::vector<Link> links;   // By `first`, and then by `second`.
  // Those that any of the players stand in.
  std::vector<const Evidence::Circles::value_type*> circles;
};

struct Division {
  std::vector<int> groups;    // Each player's, as in Rating.
  std::vector<Field> fields;  // At most one for each group.
};

// With `bounded_only` a field holds those whom Rate rates without a prior, and else a whole group.
Division Divide(const Evidence& evidence, int players, bool bounded_only);

}  // namespace odeon::ratings
