#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "odeon/services/runner/seat_tokens.h"

namespace odeon::hosting {

// Who made a call, by the token that it came with.
struct Caller {
  enum class Role : uint8_t { kGuest, kSeat, kPlayer, kAdmin };

  Role role = Role::kGuest;
  std::string player;          // For kPlayer.
  std::optional<SeatId> seat;  // For kSeat.
  // Whose share of the server its work counts against: a player's, or an address's. Empty for the
  // admin, who has no share to keep to.
  std::string account;

  bool is_admin() const { return role == Role::kAdmin; }

  static std::string AccountOf(const std::string& player) { return "player " + player; }
};

}  // namespace odeon::hosting
