#include "odeon/services/tournaments/dispatcher.h"

namespace odeon::tournaments {

void Dispatcher::Follow(const Ledger::News& news) {
  parked_.resize(ledger_.entrants().size());
  stirred_.resize(parked_.size());
  for (const uint32_t game : news.requeued) {
    if (game < unseen_) due_.emplace(game, kNobody);
  }
  for (const int entrant : news.freed) Stir(entrant);
}

void Dispatcher::SetHosting(bool hosting) {
  hosting_ = hosting;
  for (int entrant = 0; entrant < std::ssize(parked_); ++entrant) Stir(entrant);
}

bool Dispatcher::HasRoom(int entrant) const {
  const Ledger::Entrant& own = ledger_.entrants()[entrant];
  return (hosting_ || !own.plan.hosted()) &&
         own.live_games < ledger_.terms().ConcurrencyOf(own.plan);
}

void Dispatcher::Stir(int entrant) {
  if (stirred_[entrant] || parked_[entrant].empty() || !HasRoom(entrant)) return;
  stirred_[entrant] = true;
  due_.emplace(parked_[entrant].top(), entrant);
  parked_[entrant].pop();
}

bool Dispatcher::TryToBegin(uint32_t game) {
  if (ledger_.games()[game].status != v1::GAME_STATUS_WAITING) return false;
  for (int seat = 0; seat < ledger_.terms().seats(); ++seat) {
    const int entrant = ledger_.EntrantAt(game, seat);
    if (HasRoom(entrant)) continue;
    parked_[entrant].push(game);
    return false;
  }
  ledger_.MarkLive(game);
  return true;
}

std::vector<uint32_t> Dispatcher::Begin(uint32_t most_live) {
  std::vector<uint32_t> begun;
  while (ledger_.CountOf(v1::GAME_STATUS_LIVE) < most_live) {
    if (due_.empty()) {
      if (unseen_ == ledger_.games().size()) break;
      due_.emplace(unseen_++, kNobody);
    }
    const auto [game, entrant] = due_.top();
    due_.pop();
    if (TryToBegin(game)) begun.push_back(game);
    if (entrant == kNobody) continue;
    stirred_[entrant] = false;
    Stir(entrant);
  }
  return begun;
}

}  // namespace odeon::tournaments
