#include "odeon/services/training/tensors/layout.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "odeon/services/training/tensors/map.h"
#include "odeon/services/training/tensors/picks.h"

namespace odeon::tensors {
namespace {

constexpr int64_t kMostValues = int64_t{1} << 22;
constexpr int kMostClasses = 64;
constexpr int64_t kMostLinear = 1024;
// A cell of a map is too coarse to aim by, so kinds up to this size keep their exact places too.
constexpr int kMostExactRows = 32;

std::string_view KindMetadata(const Schema& schema, int kind, std::string_view key) {
  for (const Metadata& each : schema.metadata) {
    if (each.subject == Subject{Subject::Type::kEntity, kind} && each.key == key) return each.value;
  }
  return {};
}

bool IsBookkeeping(const Schema& schema, const AttributeSchema& attribute) {
  const std::vector<std::string> names = absl::StrSplit(
      std::string(KindMetadata(schema, attribute.kind, "bookkeeping_attributes")), ' ');
  return std::ranges::count(names, attribute.name) > 0 ||
         !KindMetadata(schema, attribute.kind, "bookkeeping").empty();
}

// Arcade objects name their seat by its number.
bool NamesSeat(const Schema& schema, const AttributeSchema& attribute) {
  const DomainSchema& domain = attribute.domain;
  if (domain.type == DomainSchema::Type::kLink) return domain.kind == Schema::kActorKind;
  return attribute.name == "seat" && domain == DomainSchema{.max = schema.seats() - 1};
}

bool IsFlags(const v1::Block& block) { return block.coding() < v1::CODING_LINEAR; }

int64_t SizeOf(const v1::Block& block) {
  return int64_t{block.classes()} * block.length() * block.places();
}

v1::Block NewBlock(std::string name, v1::Coding coding, int64_t classes = 1) {
  v1::Block block;
  block.set_name(std::move(name));
  block.set_coding(coding);
  block.set_classes(classes);
  block.set_length(1);
  block.set_places(1);
  return block;
}

// All but its name and places.
v1::Block ValuesOf(const Schema& schema, const AttributeSchema& attribute) {
  const DomainSchema& domain = attribute.domain;
  v1::Block block = NewBlock("", v1::CODING_LOG);
  block.set_length(attribute.length);
  block.set_low(domain.min);
  block.set_high(domain.max);
  // "No" and null need no class: they are what is left.
  const bool drops_zero =
      domain.type == DomainSchema::Type::kFlag || domain.type == DomainSchema::Type::kLink;
  const int64_t low = drops_zero ? std::min<int64_t>(1, domain.max) : domain.min;
  const int64_t most_linear = kMostLinear << domain.fraction_bits;
  const bool is_place = attribute.name == "x" || attribute.name == "y";
  if (NamesSeat(schema, attribute)) {
    block.set_coding(v1::CODING_SEAT);
    block.set_classes(std::min(schema.seats() + 1, kMostClasses));
  } else if (domain.fraction_bits == 0 && !is_place &&
             static_cast<uint64_t>(domain.max) - static_cast<uint64_t>(low) < kMostClasses) {
    block.set_coding(v1::CODING_ONE_HOT);
    block.set_low(low);
    block.set_classes(domain.max - low + 1);
  } else if (is_place || (domain.min >= -most_linear && domain.max <= most_linear)) {
    block.set_coding(v1::CODING_LINEAR);
  }
  return block;
}

// Lists the blocks of a game, without their offsets.
class Planner {
 public:
  Planner(const Game& game, const v1::Layout& layout) : schema_(game.schema()), layout_(layout) {
    for (const int index : game.rules().layout.viewed()) {
      const Column& column = game.rules().layout.columns()[index];
      if (column.attribute.address >= State::kHeaderSize &&
          (column.shown || column.audience != kNobody) &&
          !IsBookkeeping(schema_, column.attribute)) {
        columns_.push_back(&column);
      }
    }
    if (schema_.seats() > 1) Add(NewBlock("seat", v1::CODING_OWN_SEAT, schema_.seats()), false);
    if (layout.has_map() && !game.rules().world_sources.empty()) {
      Add(NewBlock("terrain", v1::CODING_TERRAIN, 3), true);
    }
    for (int kind = 0; kind < std::ssize(schema_.kinds); ++kind) AddKind(kind);
    if (layout.picks() > 0) AddPicks();
  }

  std::vector<v1::Block> Take() && { return std::move(blocks_); }

 private:
  void Add(v1::Block block, bool on_map) {
    if (on_map) {
      block.set_name("map." + block.name());
      block.set_on_map(true);
      block.set_places(layout_.map().width() * layout_.map().height());
    }
    blocks_.push_back(std::move(block));
  }

  int IndexOf(const AttributeSchema& attribute) const {
    return static_cast<int>(schema_.FindAttribute(attribute.kind, attribute.name) -
                            schema_.attributes.data());
  }

  void AddKind(int kind) {
    const KindSchema& table = schema_.kinds[kind];
    if (!KindMetadata(schema_, kind, "bookkeeping").empty()) return;
    const std::optional<Coordinates> at =
        layout_.has_map() ? CoordinatesOf(schema_, kind) : std::nullopt;
    const bool has_rows =
        !at || kind == Schema::kActorKind || schema_.IsChosen(kind) ||
        (schema_.attributes[at->x].domain.fraction_bits > 0 && table.count <= kMostExactRows);
    if (at) {
      const int classes = kind == Schema::kActorKind ? std::min(table.count, kMostClasses) : 1;
      v1::Block marks = NewBlock(table.name, v1::CODING_SEEN, classes);
      marks.set_attribute(at->x);
      Add(std::move(marks), true);
    }
    for (const Column* column : columns_) {
      const AttributeSchema& attribute = column->attribute;
      if (attribute.kind != kind) continue;
      if (table.pooled && attribute.name == "id") {
        if (has_rows) AddFor(*column, NewBlock(table.name, v1::CODING_SEEN), false);
      } else if (has_rows || (attribute.name != "x" && attribute.name != "y")) {
        AddAttribute(*column, !has_rows);
      }
    }
  }

  void AddAttribute(const Column& column, bool on_map) {
    const AttributeSchema& attribute = column.attribute;
    v1::Block values = ValuesOf(schema_, attribute);
    const std::string name = schema_.kinds[attribute.kind].name + "." + attribute.name;
    values.set_name(name);
    const bool may_be_hidden = column.shown || (column.audience != kEveryone && !IsOwn(column));
    const bool always_sets_a_flag = IsFlags(values) && values.low() == attribute.domain.min;
    AddFor(column, std::move(values), on_map);
    if (may_be_hidden && !always_sets_a_flag) {
      AddFor(column, NewBlock(name + ".seen", v1::CODING_SEEN), on_map);
    }
  }

  static bool IsOwn(const Column& column) {
    return !column.shown && column.audience == Audience{kOwner.scope, {}};
  }

  void AddFor(const Column& column, v1::Block block, bool on_map) {
    block.set_attribute(IndexOf(column.attribute));
    block.set_places(IsOwn(column) ? 1 : std::max(1, schema_.kinds[column.attribute.kind].count));
    Add(std::move(block), on_map);
  }

  void AddPicks() {
    Add(NewBlock("picks.action", v1::CODING_ACTION, std::ssize(schema_.actions)), false);
    Add(NewBlock("picks.made", v1::CODING_PICKS, layout_.picks()), false);
    v1::Block picked = NewBlock("picks.values", v1::CODING_PICKED);
    picked.set_length(layout_.picks() - 1);
    Add(std::move(picked), false);
  }

  const Schema& schema_;
  const v1::Layout& layout_;
  std::vector<const Column*> columns_;  // Those that are shown.
  std::vector<v1::Block> blocks_;
};

void DescribeActions(const Schema& schema, v1::Layout& layout) {
  uint32_t actions = schema.flat() ? schema.move_count() : schema.actions.size();
  if (schema.step_rule == StepRule::kFirstAnswer) layout.set_decline(actions++);
  layout.set_actions(actions);
  if (schema.flat()) return;
  for (const ActionSchema& action : schema.actions) {
    const std::vector<Digit> digits = DigitsOf(action);
    layout.set_picks(std::max<uint32_t>(layout.picks(), digits.size() + 1));
    for (const Digit& digit : digits) {
      layout.set_actions(std::max<uint32_t>(layout.actions(), digit.size));
    }
  }
}

}  // namespace

absl::StatusOr<v1::Layout> LayoutOf(const Game& game, uint32_t window) {
  absl::StatusOr<std::optional<v1::Map>> map = MapOf(game, window);
  if (!map.ok()) return map.status();
  v1::Layout layout;
  if (*map) *layout.mutable_map() = **std::move(map);
  DescribeActions(game.schema(), layout);

  std::vector<v1::Block> blocks = Planner(game, layout).Take();
  std::ranges::stable_partition(blocks, IsFlags);
  int64_t size = 0;
  for (v1::Block& block : blocks) {
    block.set_offset(size);
    size += SizeOf(block);
    if (size > kMostValues) {
      return absl::InvalidArgumentError(fmt::format(
          "with {}, a tensor of {} would have more than {} values; choose smaller settings{}",
          block.name(), game.schema().name, kMostValues,
          layout.map().has_body() ? " or a smaller window" : ""));
    }
    if (IsFlags(block)) layout.set_flags(size);
    *layout.add_blocks() = std::move(block);
  }
  layout.set_numbers(size - layout.flags());
  return layout;
}

}  // namespace odeon::tensors
