#include "odeon/engine/viewer.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <tuple>

namespace odeon {
namespace {

// What `sight(actor)` lists, rising and without repeats. The public gets only what is on every
// actor's list, so that a seat learns nothing by also watching.
template <class Sight>
auto SeenBy(int who, int seats, const Sight& sight) {
  const auto list_of = [&](int seat) {
    auto list = sight(Actor::InSeat(seat));
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
    return list;
  };
  auto seen = list_of(std::max(who, 0));
  for (int seat = 1; who == Viewer::kPublic && seat < seats && !seen.empty(); ++seat) {
    decltype(seen) shared;
    std::ranges::set_intersection(seen, list_of(seat), std::back_inserter(shared));
    seen.swap(shared);
  }
  return seen;
}

// The cells of all living beings, as they stand. Rows that follow each other are copied as one run.
void AddLiving(const State& state, const PoolLayout& pool, const AttributeSchema& attribute,
               std::vector<Cell>& cells) {
  const int32_t* from = state.cells().data();
  const size_t before = cells.size();
  cells.resize(before + static_cast<size_t>(state.Count(pool)) * attribute.length);
  Cell* to = cells.data() + before;
  for (int word = 0; word < from[pool.address + PoolLayout::kWordsInUse]; ++word) {
    uint64_t bits = static_cast<uint32_t>(from[pool.address + PoolLayout::kBits + word]);
    while (bits != 0) {
      const int first = std::countr_zero(bits);
      const int end = first + std::countr_one(bits >> first);
      const uint32_t stop = attribute.AddressOf(32 * word + end);
      for (uint32_t at = attribute.AddressOf(32 * word + first); at < stop; ++at) {
        *to++ = {at, from[at]};
      }
      bits = bits >> end << end;
    }
  }
}

}  // namespace

Viewer::Viewer(const Game& game, int who)
    : game_(&game),
      who_(who),
      actor_(who >= 0 ? Actor::InSeat(who) : Actor{}),
      view_(game.schema()) {
  if (who == kReferee) return;
  for (const auto& [kind, sight] : game.rules().fog) {
    sightings_.emplace_back(*game.rules().layout.PoolOf(kind));
  }
}

std::vector<int32_t> Viewer::Save() const {
  std::vector<int32_t> saved;
  for (const Sightings& each : sightings_) each.Save(saved);
  return saved;
}

bool Viewer::Restore(std::span<const int32_t> saved) {
  return std::ranges::all_of(sightings_, [&](Sightings& each) { return each.Restore(saved); }) &&
         saved.empty();
}

bool Viewer::Hears(Audience audience) const {
  if (audience.scope == Audience::Scope::kEveryone || who_ == kReferee) return true;
  if (who_ == kPublic || !audience.actor) return false;
  if (audience.scope == Audience::Scope::kActor) return audience.actor == actor_;
  const std::vector<int>& teams = game_->schema().teams;
  return teams[audience.actor.index()] == teams[who_];
}

bool Viewer::Sees(const State& state, const Column& column, int32_t row) const {
  if (who_ == kReferee) return true;
  if (column.shown) {
    if (who_ != kPublic) return column.shown(state, actor_, row);
    for (int seat = 0; seat < game_->schema().seats(); ++seat) {
      if (!column.shown(state, Actor::InSeat(seat), row)) return false;
    }
    return true;
  }
  Audience audience = column.audience;
  if (audience.scope != Audience::Scope::kNobody && !audience.actor) audience.actor = {{row}};
  return Hears(audience);
}

bool Viewer::Shows(const State& state, const Column& column, int32_t row) const {
  const Sightings* sightings = SightingsOf(column.attribute.kind);
  return (sightings == nullptr || sightings->OwnRow(row) != 0) && Sees(state, column, row);
}

const Sightings* Viewer::SightingsOf(int kind) const {
  const auto found = std::ranges::find(sightings_, kind, &Sightings::kind);
  return found == sightings_.end() ? nullptr : &*found;
}

const Sightings* Viewer::SightingsOf(const DomainSchema& domain) const {
  return domain.type == DomainSchema::Type::kLink ? SightingsOf(domain.kind) : nullptr;
}

void Viewer::Look(const State& state, const Happenings& happenings, Observation& observation) {
  if (game_->has_steady_views() && !view_.cells_.empty()) {
    LookAtMetadata(state, happenings.metadata, observation);
    RefreshCells(state, observation.change.cells);
  } else {
    RebuildView(state, happenings.metadata, observation.change);
    observation.events.clear();
  }
  AddEvents(happenings, observation.events);
}

void Viewer::RefreshCells(const State& state, std::vector<Cell>& changed) {
  const int32_t* values = state.cells().data();
  for (Cell& cell : view_.cells_) {
    if (cell.value == values[cell.address]) continue;
    cell.value = values[cell.address];
    changed.push_back(cell);
  }
}

void Viewer::RebuildView(const State& state, const MetadataBoard& metadata, ViewChange& change) {
  UpdateSightings(state);
  // Kept between calls for its memory alone.
  thread_local std::vector<Cell> cells;
  View next(game_->schema());
  next.cells_.swap(cells);
  next.cells_.clear();
  AddCells(state, next.cells_);
  AddNotes(state, metadata, next.notes_);

  // Compare views, not writes: turning a card over reveals its rank without writing it.
  view_.ChangeTo(next, change);
  view_.cells_ = next.cells_;
  view_.notes_.swap(next.notes_);
  cells.swap(next.cells_);
}

void Viewer::LookAtMetadata(const State& state, const MetadataBoard& metadata,
                            Observation& observation) {
  observation.events.clear();
  if (metadata.entries().empty() && view_.notes_.empty()) return observation.change.Clear();
  View before(game_->schema());
  View after(game_->schema());
  before.notes_.swap(view_.notes_);
  AddNotes(state, metadata, after.notes_);
  before.ChangeTo(after, observation.change);
  view_.notes_.swap(after.notes_);
}

void Viewer::AddCells(const State& state, std::vector<Cell>& cells) const {
  const Layout& layout = game_->rules().layout;
  for (const int column : layout.viewed()) AddColumn(state, layout.columns()[column], cells);
  if (!game_->rules().world_sources.empty()) AddTerrain(state, cells);
}

void Viewer::UpdateSightings(const State& state) {
  for (Sightings& sightings : sightings_) {
    const auto rows_in_sight = [&](Actor actor) {
      std::vector<int32_t> rows;
      game_->rules().fog.at(sightings.kind())(state, actor, rows);
      return rows;
    };
    sightings.Update(state, SeenBy(who_, game_->schema().seats(), rows_in_sight),
                     [&](int32_t row) { return Appearance(state, sightings.kind(), row); });
  }
}

std::vector<int64_t> Viewer::Appearance(const State& state, int kind, int32_t row) const {
  const uint32_t id_address = game_->rules().layout.PoolOf(kind)->id_address;
  std::vector<int64_t> look;
  std::vector<Cell> cells;
  for (const Column& column : game_->rules().layout.columns()) {
    const AttributeSchema& attribute = column.attribute;
    if (attribute.kind != kind || column.derived || attribute.address == id_address) continue;
    cells.clear();
    if (Sees(state, column, row)) AddRow(state, attribute, row, 0, cells);
    look.push_back(std::ssize(cells));
    for (const Cell& cell : cells) look.push_back(cell.value);
  }
  return look;
}

void Viewer::AddColumn(const State& state, const Column& column, std::vector<Cell>& cells) const {
  if (column.audience == kNobody && !column.shown && who_ != kReferee) return;
  const AttributeSchema& attribute = column.attribute;
  const KindSchema& kind = game_->schema().kinds[attribute.kind];
  const auto add = [&](int32_t row, int32_t own_row) {
    if (Sees(state, column, row)) AddRow(state, attribute, row, own_row, cells);
  };
  if (kind.role == KindSchema::Role::kScene) {
    add(0, 0);
  } else if (kind.pooled) {
    AddPooledColumn(state, column, cells);
  } else if (column.audience.scope == Audience::Scope::kEveryone && attribute.width == 1) {
    const uint32_t first = attribute.AddressOf(1);
    const uint32_t count = attribute.AddressOf(kind.count + 1) - first;
    cells.resize(cells.size() + count);
    Cell* to = &cells[cells.size() - count];
    const int32_t* from = &state.cells()[first];
    for (uint32_t i = 0; i < count; ++i) to[i] = {first + i, from[i]};
  } else if (column.audience == Audience{kOwner.scope, {}} && who_ != kReferee) {
    if (who_ != kPublic) add(actor_.row, actor_.row);
  } else {
    for (int32_t row = 1; row <= kind.count; ++row) add(row, row);
  }
}

void Viewer::AddPooledColumn(const State& state, const Column& column,
                             std::vector<Cell>& cells) const {
  const AttributeSchema& attribute = column.attribute;
  const auto add = [&](int32_t row, int32_t own_row) {
    if (Sees(state, column, row)) AddRow(state, attribute, row, own_row, cells);
  };
  const PoolLayout& pool = *game_->rules().layout.PoolOf(attribute.kind);
  const Sightings* sightings = SightingsOf(attribute.kind);
  if (sightings == nullptr) {
    if (column.audience == kEveryone && !column.shown && attribute.width == 1) {
      return AddLiving(state, pool, attribute, cells);
    }
    for (const Entity being : Living<Entity>(&state.cells()[pool.address])) {
      add(being.row, being.row);
    }
    return;
  }
  for (const Sightings::Sighting& each : sightings->all()) {
    if (attribute.address == pool.id_address) {
      cells.push_back({attribute.AddressOf(each.own_row), each.own_id});
    } else {
      add(each.row, each.own_row);
    }
  }
}

void Viewer::AddRow(const State& state, const AttributeSchema& attribute, int32_t row,
                    int32_t own_row, std::vector<Cell>& cells) const {
  for (int element = 0; element < attribute.length; ++element) {
    const int32_t* from = &state.cells()[attribute.AddressOf(row, element)];
    const uint32_t to = attribute.AddressOf(own_row, element);
    if (attribute.width == 1) {
      cells.push_back({to, from[0]});
    } else if (attribute.domain.wide) {
      cells.push_back({to, from[0]});
      cells.push_back({to + 1, from[1]});
    } else {
      const uint32_t id_address = game_->rules().layout.PoolOf(attribute.domain.kind)->id_address;
      const int32_t target = state.cells()[id_address + from[0]] == from[1] ? from[0] : 0;
      const Sightings* sightings = SightingsOf(attribute.domain);
      cells.push_back({to, sightings == nullptr ? target : sightings->OwnRow(target)});
    }
  }
}

void Viewer::AddTerrain(const State& state, std::vector<Cell>& cells) const {
  if (!state.shared_world()) return;
  const World& world = state.world();
  const uint32_t first = game_->schema().terrain_address;
  const auto add = [&](Area area, bool clearly, std::vector<Cell>& into) {
    area = area.Within(state.bounds());
    for (int y = area.top; y < area.bottom; ++y) {
      for (int x = area.left; x < area.right; ++x) {
        into.push_back({first + y * world.width() + x, clearly ? world.At({x, y}) : kUnseen});
      }
    }
  };
  const auto& fog = game_->rules().terrain_fog;
  const bool fits = int64_t{state.bounds().width()} * state.bounds().height() <= kMostWholeTiles;
  if (fits && (!fog || who_ == kReferee)) return add(state.bounds(), true, cells);
  if (!fog) return;

  // A cell that is seen clearly is listed both ways, so that the public gets what all seats know.
  const auto in_sight = [&](Actor actor) {
    std::vector<Rules::SeenArea> areas;
    fog(state, actor, areas);
    for (int seat = 1; who_ == kReferee && seat < game_->schema().seats(); ++seat) {
      fog(state, Actor::InSeat(seat), areas);
    }
    std::vector<Cell> seen;
    for (const auto& [area, clearly] : areas) {
      add(area, clearly || who_ == kReferee, seen);
      if (clearly && who_ == kPublic) add(area, false, seen);
    }
    return seen;
  };
  for (const Cell cell : SeenBy(who_, game_->schema().seats(), in_sight)) {
    if (cells.back().address != cell.address) cells.push_back(cell);
  }
}

void Viewer::AddNotes(const State& state, const MetadataBoard& board,
                      std::vector<View::Note>& notes) const {
  for (const auto& [where, value] : board.entries()) {
    const auto& [subject, key, scope, actor] = where;
    if (!Hears({scope, {{actor}}})) continue;
    Subject own = subject;
    if (subject.type == Subject::Type::kEntity && subject.row != 0) {
      const PoolLayout* pool = game_->rules().layout.PoolOf(subject.index);
      if (pool != nullptr && state.cells()[pool->id_address + subject.row] == 0) continue;
      if (const Sightings* sightings = SightingsOf(subject.index)) {
        own.row = sightings->OwnRow(subject.row);
        if (own.row == 0) continue;
      }
    }
    // Of the audiences that include this viewer, the narrowest comes last and counts.
    if (!notes.empty() && notes.back().subject == own && notes.back().key == key) notes.pop_back();
    notes.push_back({own, key, value});
  }
  if (!sightings_.empty()) {
    std::ranges::sort(notes, {},
                      [](const View::Note& note) { return std::tie(note.subject, note.key); });
  }
}

void Viewer::AddEvents(const Happenings& happenings, std::vector<Event>& events) const {
  const auto hear = [&](uint32_t index) {
    const auto& [event, audience] = happenings.events[index];
    if (!Hears(audience)) return;
    Event& own = events.emplace_back(event);
    const std::vector<FieldSchema>& fields = game_->schema().events[event.type].fields;
    for (size_t i = 0; i < fields.size(); ++i) {
      if (const Sightings* sightings = SightingsOf(fields[i].domain)) {
        own.values[i] = sightings->OwnId(own.values[i]);
      }
    }
  };
  if (who_ == kReferee || happenings.personal.empty()) {
    for (uint32_t index = 0; index < happenings.events.size(); ++index) hear(index);
    return;
  }
  auto [personal, end] = happenings.personal.equal_range(actor_.row);
  for (const uint32_t shared : happenings.shared) {
    for (; personal != end && personal->second < shared; ++personal) hear(personal->second);
    hear(shared);
  }
  for (; personal != end; ++personal) hear(personal->second);
}

int32_t Viewer::OwnRow(const Sightings& sightings, int32_t row) const {
  const int32_t own_row = sightings.OwnRow(row);
  if (own_row == 0) {
    throw RuleError(fmt::format("a seat is offered a {} that it cannot see",
                                game_->schema().kinds[sightings.kind()].name));
  }
  return own_row;
}

void Viewer::MakeTrue(int action, std::span<int32_t> values) const {
  const std::vector<FieldSchema>& choices = game_->schema().actions[action].choices;
  for (size_t i = 0; i < values.size(); ++i) {
    if (const Sightings* sightings = SightingsOf(choices[i].domain)) {
      values[i] = sightings->TrueRow(values[i]);
    }
  }
}

Move Viewer::OwnMove(Move true_move) const {
  if (sightings_.empty()) return true_move;
  const ActionSchema& action = game_->schema().actions[game_->schema().ActionOf(true_move)];
  std::vector<int32_t> values = action.Decode(true_move);
  for (size_t i = 0; i < values.size(); ++i) {
    if (const Sightings* sightings = SightingsOf(action.choices[i].domain)) {
      values[i] = OwnRow(*sightings, values[i]);
    }
  }
  return action.Encode(values);
}

std::optional<Move> Viewer::TrueMove(const State& state, Move move) const {
  const Schema& schema = game_->schema();
  if (!sightings_.empty() && move.index < schema.move_count()) {
    const int id = schema.ActionOf(move);
    const ActionSchema& action = schema.actions[id];
    std::vector<int32_t> values = action.Decode(move);
    MakeTrue(id, values);
    for (size_t i = 0; i < values.size(); ++i) {
      if (values[i] < action.choices[i].domain.min) return std::nullopt;
    }
    move = action.Encode(values);
  }
  if (!game_->IsLegal(state, who_, move)) return std::nullopt;
  return move;
}

void Viewer::LegalMoves(const State& state, std::vector<Move>& moves) const {
  game_->LegalMoves(state, who_, moves);
  if (!sightings_.empty())
    std::ranges::transform(moves, moves.begin(), [&](Move move) { return OwnMove(move); });
  if (!std::ranges::is_sorted(moves)) std::ranges::sort(moves);
}

std::vector<ValueRun> Viewer::Options(const State& state, int action,
                                      std::span<const int32_t> chosen) const {
  const std::vector<FieldSchema>& choices = game_->schema().actions[action].choices;
  if (chosen.size() >= choices.size()) return {};
  std::vector<int32_t> true_chosen(chosen.begin(), chosen.end());
  MakeTrue(action, true_chosen);
  std::vector<ValueRun> options = game_->Options(state, who_, action, true_chosen);
  const Sightings* sightings = SightingsOf(choices[chosen.size()].domain);
  if (sightings == nullptr) return options;

  std::vector<ValueRun> own;
  for (const ValueRun run : options) {
    for (int32_t row = run.first; row <= run.last; ++row) {
      const int32_t own_row = OwnRow(*sightings, row);
      own.push_back({own_row, own_row});
    }
  }
  JoinRuns(own);
  return own;
}

Viewer Viewer::WithTrueNumbers(const Game& game, const State& state, int who) {
  Viewer viewer(game, who);
  for (Sightings& sightings : viewer.sightings_) sightings.TakeTrueNumbers(state);
  return viewer;
}

View FreshView(const Game& game, const State& state, int who) {
  Viewer viewer = Viewer::WithTrueNumbers(game, state, who);
  Observation ignored;
  viewer.Look(state, {}, ignored);
  return viewer.view();
}

}  // namespace odeon
