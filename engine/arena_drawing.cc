#include "odeon/engine/arena_drawing.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace odeon {
namespace {

constexpr double kMostColumns = 72;
constexpr double kMostRows = 32;
constexpr int kBarLength = 20;

// 0 for what is no number.
double NumberIn(std::string_view text) {
  double number = 0;
  return absl::SimpleAtod(std::string(text), &number) && std::isfinite(number) ? number : 0;
}

std::optional<double> ValueOf(const View& view, int kind, std::string_view name, int row) {
  const AttributeSchema* attribute = view.schema().FindAttribute(kind, name);
  if (attribute == nullptr || row > view.schema().kinds[kind].count) return std::nullopt;
  return std::ldexp(static_cast<double>(view.Get(*attribute, row).value_or(0)),
                    -attribute->domain.fraction_bits);
}

// A character is twice as high as it is wide.
class Canvas {
 public:
  Canvas(double width, double height, double cell)
      : unit_(std::max({width / kMostColumns, height / kMostRows / 2, cell / 2})),
        lines_(std::lround(std::max(1.0, height / unit_ / 2)),
               std::string(std::lround(std::max(1.0, width / unit_)), ' ')) {}

  // Covers the characters whose middles are inside, and always the one at the centre.
  void Fill(double x, double y, double width, double height, bool round, char glyph) {
    for (int row = std::max(0, RowAt(y - height / 2));
         row <= std::min(rows() - 1, RowAt(y + height / 2)); ++row) {
      for (int column = std::max(0, ColumnAt(x - width / 2));
           column <= std::min(columns() - 1, ColumnAt(x + width / 2)); ++column) {
        const double across =
            column == ColumnAt(x) ? 0 : std::abs((column + 0.5) * unit_ - x) * 2 / width;
        const double down = row == RowAt(y) ? 0 : std::abs((2 * row + 1) * unit_ - y) * 2 / height;
        if ((round ? std::hypot(across, down) : std::max(across, down)) < 1)
          lines_[row][column] = glyph;
      }
    }
  }

  void Write(double x, double y, const std::string& text) {
    int column = ColumnAt(x) - static_cast<int>(text.size()) / 2;
    for (const char each : text) {
      if (RowAt(y) >= 0 && RowAt(y) < rows() && column >= 0 && column < columns()) {
        lines_[RowAt(y)][column] = each;
      }
      ++column;
    }
  }

  std::string Framed() const {
    const std::string rule = '+' + std::string(columns(), '-') + "+\n";
    std::string out = rule;
    for (const std::string& line : lines_) out += '|' + line + "|\n";
    return out + rule;
  }

 private:
  static int Index(double at) { return static_cast<int>(std::floor(std::clamp(at, -1e6, 1e6))); }
  int ColumnAt(double x) const { return Index(x / unit_); }
  int RowAt(double y) const { return Index(y / unit_ / 2); }
  int rows() const { return static_cast<int>(lines_.size()); }
  int columns() const { return static_cast<int>(lines_[0].size()); }

  double unit_;
  std::vector<std::string> lines_;
};

void DrawObject(const View& view, int kind, int row, Canvas& canvas) {
  const auto hint = [&](std::string_view key) {
    return view.MetadataOf({Subject::Type::kEntity, kind}, key);
  };
  const auto property = [&](std::string_view name) {
    const std::optional<double> value = ValueOf(view, kind, name, row);
    return value ? *value : NumberIn(hint(name));
  };
  const double x = property("x");
  const double y = property("y");
  const std::string_view glyphs = hint("glyph");
  const std::string_view shown = hint("show");
  if (!glyphs.empty() && (shown.empty() || hint("role") != "interface")) {
    const double age = ValueOf(view, 0, "cycle", 0).value_or(0) - property("born");
    const double frame =
        NumberIn(hint("frame_time")) * NumberIn(view.MetadataOf({}, "cycles_per_second"));
    const auto frames = static_cast<size_t>(std::clamp(age / std::max(frame, 1.0), 0.0, 1e15));
    // The upright box round a turned one.
    const double angle = hint("shape") == "circle" ? 0 : property("angle") * std::acos(-1) / 180;
    const double along = std::abs(std::cos(angle));
    const double across = std::abs(std::sin(angle));
    const double width = hint("shape") == "point" ? 0 : property("width");
    const double height =
        hint("shape") == "box" || hint("shape") == "triangle" ? property("height") : width;
    canvas.Fill(x, y, width * along + height * across, width * across + height * along,
                hint("shape") != "box", glyphs[frames % glyphs.size()]);
  }
  if (shown.empty()) return;
  const int seat = static_cast<int>(std::clamp(property("seat"), 0.0, 1e6));
  std::optional<double> value = ValueOf(view, kind, shown, row);
  if (!value) value = ValueOf(view, Schema::kActorKind, shown, seat + 1);
  if (!value) value = ValueOf(view, 0, shown, 0);
  canvas.Write(x, y, fmt::format("{}", std::round(value.value_or(seat) * 100) / 100));
}

std::string DrawMeter(const View& view, std::string_view name) {
  const Schema& schema = view.schema();
  std::string out;
  for (const int kind : {0, Schema::kActorKind}) {
    const AttributeSchema* meter = schema.FindAttribute(kind, name);
    for (int row = kind; meter != nullptr && row <= kind * schema.seats(); ++row) {
      const DomainSchema& domain = meter->domain;
      const int64_t value = std::clamp(view.Get(*meter, row).value_or(0), domain.min, domain.max);
      const int64_t full =
          (value - domain.min) * kBarLength / std::max<int64_t>(1, domain.max - domain.min);
      out += fmt::format("[{:<{}}] {}{}\n", std::string(full, '#'), kBarLength, name,
                         kind == 0 ? "" : fmt::format(" of seat {}", row - 1));
    }
  }
  return out;
}

}  // namespace

std::string DrawArena(const View& view) {
  const std::pair<std::string, std::string> size =
      absl::StrSplit(std::string(view.MetadataOf({}, "arena")), ' ');
  if (NumberIn(size.first) <= 0 || NumberIn(size.second) <= 0) return "";
  const double cell = NumberIn(view.MetadataOf({}, "cell"));
  Canvas canvas(NumberIn(size.first), NumberIn(size.second), cell);
  for (const auto& [place, tile] : view.Terrain()) {
    if (tile != kFloor)
      canvas.Fill((place.x + 0.5) * cell, (place.y + 0.5) * cell, cell, cell, false, '#');
  }
  for (const std::string_view role : {"decorative", "active", "interface"}) {
    for (int kind = Schema::kActorKind + 1; kind < std::ssize(view.schema().kinds); ++kind) {
      const Subject subject{Subject::Type::kEntity, kind};
      if (view.MetadataOf(subject, "role") != role ||
          !view.MetadataOf(subject, "bookkeeping").empty())
        continue;
      for (const int row : view.Rows(kind)) DrawObject(view, kind, row, canvas);
    }
  }
  std::string out = canvas.Framed();
  const std::vector<std::string> meters =
      absl::StrSplit(std::string(view.MetadataOf({}, "meters")), ' ', absl::SkipEmpty());
  for (const std::string& name : meters) out += DrawMeter(view, name);
  return out;
}

}  // namespace odeon
