#include "odeon/services/training/tensors/encoder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "odeon/engine/state.h"

namespace odeon::tensors {

static_assert(std::endian::native == std::endian::little, "numbers are sent as they lie in memory");

// The encoding of one view.
class Encoder::Job {
 public:
  Job(const Encoder& encoder, int seat, std::span<const Cell> cells, char* flags, char* numbers)
      : encoder_(encoder), seat_(seat), cells_(cells), flags_(flags), numbers_(numbers) {
    if (encoder.placement_) frame_ = encoder.placement_->FrameOf(seat, cells);
  }

  void Write(const Part& part, std::span<const int32_t> picks) {
    const v1::Block& block = part.block;
    if (block.on_map() && !frame_) return;
    switch (block.coding()) {
      case v1::CODING_ONE_HOT:
        return WriteClasses(part, [low = block.low()](int64_t value) { return value - low; });
      case v1::CODING_SEAT:
        return WriteSeats(part);
      case v1::CODING_SEEN:
        return WriteSeen(part);
      case v1::CODING_LINEAR:
        return WriteNumbers(part, [](double value) { return value; });
      case v1::CODING_LOG:
        return WriteNumbers(
            part, [](double value) { return std::copysign(std::log1p(std::abs(value)), value); });
      case v1::CODING_OWN_SEAT:
        return SetFlag(block.offset() + seat_);
      case v1::CODING_TERRAIN:
        return WriteTerrain(block);
      case v1::CODING_ACTION:
        return picks.empty() ? void() : SetFlag(block.offset() + picks[0]);
      case v1::CODING_PICKS:
        return SetFlag(block.offset() + std::min<size_t>(picks.size(), block.classes() - 1));
      default:
        return WritePicked(block, picks);
    }
  }

 private:
  static constexpr uint32_t kTabledValues = 8;

  static void SetBit(char* bits, size_t index) {
    bits[index / 8] |= static_cast<char>(1U << (index % 8));
  }
  void SetFlag(size_t index) { SetBit(flags_, index); }

  // Where beings share a cell, the order in which they come must not matter.
  void PutNumber(size_t index, float number) {
    char* at = numbers_ + (index - encoder_.flags_) * sizeof(float);
    float old = 0;
    std::memcpy(&old, at, sizeof old);
    if (std::pair(std::abs(number), number) > std::pair(std::abs(old), old)) {
      std::memcpy(at, &number, sizeof number);
    }
  }

  int64_t FromViewer(int64_t seat) const {
    return seat - seat_ + (seat < seat_ ? encoder_.seats_ : 0);
  }

  // The place of each row of a kind on the map, from row 0. It lasts until the next call.
  std::span<const int32_t> SpotsOf(int kind) {
    // Kept between views for its memory alone.
    thread_local std::vector<int32_t> spots;
    if (std::exchange(spotted_kind_, kind) != kind) {
      encoder_.placement_->FindSpots(*frame_, kind, cells_, spots);
    }
    return spots;
  }

  // Calls `visit(index, row, value)` for each value in view that has a place. The index is that of
  // class 0.
  template <class Visit>
  void EachValue(const Part& part, const Visit& visit) {
    const AttributeSchema& attribute = part.attribute;
    const std::span<const Cell> cells = CellsOf(cells_, attribute, part.rows);
    const size_t offset = part.block.offset();
    const size_t places = part.block.places();
    const bool on_map = part.block.on_map();
    const bool is_actors = attribute.kind == Schema::kActorKind;
    const uint32_t stride = attribute.length * attribute.width;
    if (stride == 1 && !on_map && attribute.kind > Schema::kActorKind) {
      // Boards, and so most cells of most games.
      const uint32_t first = attribute.AddressOf(1);
      for (const Cell cell : cells) {
        visit(offset + cell.address - first, cell.address - first + 1, cell.value);
      }
      return;
    }
    const std::span<const int32_t> spots =
        on_map ? SpotsOf(attribute.kind) : std::span<const int32_t>();
    for (size_t i = 0; i < cells.size(); i += attribute.domain.wide ? 2 : 1) {
      const uint32_t row = (cells[i].address - attribute.address) / stride;
      const uint32_t element = (cells[i].address - attribute.address) % stride / attribute.width;
      int64_t place = std::max<int64_t>(row, 1) - 1;
      if (is_actors) place = FromViewer(place);
      if (on_map) place = spots[row];
      if (place < 0 || std::cmp_greater_equal(place, places) || element >= part.block.length()) {
        continue;
      }
      int64_t value = cells[i].value;
      if (attribute.domain.wide) {
        value = cells[i + 1].value * (int64_t{1} << 32U) + static_cast<uint32_t>(value);
      }
      visit(offset + element * places + place, row, value);
    }
  }

  template <class ClassOf>
  void WriteClasses(const Part& part, const ClassOf& class_of) {
    const size_t classes = part.block.classes();
    const size_t step = size_t{part.block.length()} * part.block.places();
    // By value, since any write through a char might change a member.
    EachValue(part, [=, flags = flags_](size_t index, uint32_t /*row*/, int64_t value) {
      const auto found = static_cast<size_t>(class_of(value));
      if (found < classes) SetBit(flags, index + found * step);
    });
  }

  void WriteSeats(const Part& part) {
    const int64_t first = part.attribute.domain.type == DomainSchema::Type::kLink ? 1 : 0;
    const int64_t last = part.block.classes() - 1;
    const auto class_of = [&](int64_t value) {
      return value < first ? 0 : std::min(FromViewer(value - first) + 1, last);
    };
    if (part.attribute.domain.min < 0 || part.attribute.domain.max >= kTabledValues) {
      return WriteClasses(part, class_of);
    }
    // The pieces on a board follow no pattern, so a branch on each would be mispredicted.
    std::array<uint8_t, kTabledValues> classes{};
    for (int value = 0; value <= part.attribute.domain.max; ++value)
      classes[value] = class_of(value);
    WriteClasses(
        part, [&](int64_t value) { return classes[static_cast<uint32_t>(value) % kTabledValues]; });
  }

  void WriteSeen(const Part& part) {
    const int64_t last = part.block.classes() - 1;
    EachValue(part, [&](size_t index, uint32_t row, int64_t /*value*/) {
      SetFlag(index + (last == 0 ? 0 : std::min(FromViewer(row - 1), last)) * part.block.places());
    });
  }

  template <class Curve>
  void WriteNumbers(const Part& part, const Curve& curve) {
    EachValue(part, [&](size_t index, uint32_t /*row*/, int64_t value) {
      const double number = curve(static_cast<double>(value) * part.unit) * part.scale;
      PutNumber(index, static_cast<float>(std::clamp(number, -1.0, 1.0)));
    });
  }

  void WriteTerrain(const v1::Block& block) {
    const int64_t width = ValueAt(cells_, State::kWorldWidth).value_or(0);
    if (width <= 0) return;
    int64_t y = 0;
    for (auto cell =
             std::ranges::lower_bound(cells_, encoder_.terrain_address_, {}, &Cell::address);
         cell != cells_.end(); ++cell) {
      const int64_t tile = cell->address - encoder_.terrain_address_;
      if (tile >= (y + 1) * width) y = tile / width;
      const int32_t spot = encoder_.placement_->SpotOf(*frame_, tile - y * width, y);
      if (spot == Placement::kNowhere) continue;
      const size_t ground = cell->value == kFloor ? 0 : cell->value == kUnseen ? 2 : 1;
      SetFlag(block.offset() + ground * block.places() + spot);
    }
  }

  void WritePicked(const v1::Block& block, std::span<const int32_t> picks) {
    for (size_t i = 1; i < picks.size(); ++i) {
      const double size = encoder_.digits_[picks[0]][i - 1].size;
      PutNumber(block.offset() + i - 1, static_cast<float>((picks[i] + 1) / size));
    }
  }

  const Encoder& encoder_;
  const int seat_;
  const std::span<const Cell> cells_;
  char* const flags_;
  char* const numbers_;
  std::optional<Placement::Frame> frame_;
  int spotted_kind_ = -1;
};

Encoder::Encoder(const Schema& schema, const v1::Layout& layout)
    : flags_(layout.flags()),
      numbers_(layout.numbers()),
      seats_(schema.seats()),
      terrain_address_(schema.terrain_address) {
  for (const v1::Block& block : layout.blocks()) {
    const AttributeSchema& attribute = schema.attributes[block.attribute()];
    const double unit = std::ldexp(1.0, -attribute.domain.fraction_bits);
    double most = unit * std::max({std::abs(static_cast<double>(block.low())),
                                   std::abs(static_cast<double>(block.high())), 1.0});
    if (block.coding() == v1::CODING_LOG) most = std::log1p(most);
    parts_.push_back({block, attribute, schema.kinds[attribute.kind].count, unit, 1 / most});
  }
  for (const ActionSchema& action : schema.actions) digits_.push_back(DigitsOf(action));
  if (layout.has_map()) placement_.emplace(schema, layout.map());
}

void Encoder::Encode(int seat, std::span<const Cell> cells, std::span<const int32_t> picks,
                     char* flags, char* numbers) const {
  std::fill_n(flags, flag_bytes(), 0);
  std::fill_n(numbers, number_bytes(), 0);
  Job job(*this, seat, cells, flags, numbers);
  for (const Part& part : parts_) job.Write(part, picks);
}

}  // namespace odeon::tensors
