#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "odeon/engine/fog.h"
#include "odeon/engine/game.h"
#include "odeon/engine/view.h"

namespace odeon {

// Follows a game for one seat, the public or the referee, and is the only way from a state to what
// they may know. It borrows the game.
//
// Under fog a viewer has its own rows for beings, and so its own moves: everything here is in the
// viewer's terms unless it is called true.
class Viewer {
 public:
  static constexpr int kPublic = -1;
  static constexpr int kReferee = -2;
  // Bounds with more cells are in no view as a whole. The referee then gets what any seat sees
  // through the fog, and without fog nobody gets any.
  static constexpr int64_t kMostWholeTiles = 65'536;

  // `who` is a seat, kPublic or kReferee.
  Viewer(const Game& game, int who);
  // One that numbers the beings in sight as `state` does.
  static Viewer WithTrueNumbers(const Game& game, const State& state, int who);

  // Call after the start and after every step. Replaces `observation`.
  void Look(const State& state, const Happenings& happenings, Observation& observation);
  // For when only metadata has changed since the last look.
  void LookAtMetadata(const State& state, const MetadataBoard& metadata, Observation& observation);

  // A cheaper look, which leaves view() as it is: call UpdateSightings after the start and after
  // every step, and AddCells when the view's cells are wanted.
  void UpdateSightings(const State& state);
  void AddCells(const State& state, std::vector<Cell>& cells) const;

  int who() const { return who_; }
  const View& view() const { return view_; }
  // Whether the view holds that column's value for a true row.
  bool Shows(const State& state, const Column& column, int32_t row) const;
  // Appends what it hears of the step that it last looked at.
  void AddEvents(const Happenings& happenings, std::vector<Event>& events) const;

  // All that a viewer remembers. After Restore, which is false if `saved` is unsound, look at the
  // state that it had last looked at.
  std::vector<int32_t> Save() const;
  bool Restore(std::span<const int32_t> saved);

  // These are for seats, in the state that was last looked at.

  // Replaces `moves`, rising.
  void LegalMoves(const State& state, std::vector<Move>& moves) const;
  std::vector<ValueRun> Options(const State& state, int action,
                                std::span<const int32_t> chosen) const;
  // Takes any index. Nothing unless the move is legal.
  std::optional<Move> TrueMove(const State& state, Move move) const;
  // Throws RuleError if the move names a being that is out of sight.
  Move OwnMove(Move true_move) const;

 private:
  void RefreshCells(const State& state, std::vector<Cell>& changed);
  void RebuildView(const State& state, const MetadataBoard& metadata, ViewChange& change);

  bool Hears(Audience audience) const;
  bool Sees(const State& state, const Column& column, int32_t row) const;
  const Sightings* SightingsOf(int kind) const;
  const Sightings* SightingsOf(const DomainSchema& domain) const;
  int32_t OwnRow(const Sightings& sightings, int32_t row) const;
  void MakeTrue(int action, std::span<int32_t> values) const;

  std::vector<int64_t> Appearance(const State& state, int kind, int32_t row) const;
  void AddColumn(const State& state, const Column& column, std::vector<Cell>& cells) const;
  void AddPooledColumn(const State& state, const Column& column, std::vector<Cell>& cells) const;
  void AddRow(const State& state, const AttributeSchema& attribute, int32_t row, int32_t own_row,
              std::vector<Cell>& cells) const;
  void AddTerrain(const State& state, std::vector<Cell>& cells) const;
  void AddNotes(const State& state, const MetadataBoard& board,
                std::vector<View::Note>& notes) const;

  const Game* game_;
  int who_;
  Actor actor_;
  std::vector<Sightings> sightings_;
  View view_;
};

// What `who` sees of a state, without metadata. Beings keep their true rows and ids, so it is for
// the referee, or for a state that was made up from a view.
View FreshView(const Game& game, const State& state, int who);

}  // namespace odeon
