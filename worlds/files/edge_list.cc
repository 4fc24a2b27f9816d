#include <fmt/format.h>

#include <cmath>

#include "odeon/worlds/files/edge_row.h"
#include "odeon/worlds/files/formats.h"
#include "odeon/worlds/files/network_builder.h"
#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

// How a list is written, as its first rows show.
struct Layout {
  char separator = ' ';
  int header_line = 0;  // The edges come after it.
  std::vector<std::string> names;
  size_t source = 0;
  size_t target = 1;
};

struct SampleRow {
  int line = 0;
  std::vector<std::string> fields;
};
using Sample = std::vector<SampleRow>;

Sample SampleOf(std::string_view text, char separator) {
  constexpr size_t kRows = 20;
  Sample sample;
  for (Lines lines(text.substr(0, 1 << 22)); sample.size() < kRows && lines.Next();) {
    EdgeRow row = SplitEdgeRow(lines.line(), separator);
    if (!row.fields.empty()) sample.push_back({lines.number(), std::move(row.fields)});
  }
  return sample;
}

bool IsFinite(std::string_view text) { return std::isfinite(NumberIn<double>(text).value_or(NAN)); }

// With either decimal mark.
bool IsNumber(std::string field) {
  std::ranges::replace(field, ',', '.');
  return IsFinite(field);
}

// The first that parts most rows. A comma in a NetworkX dictionary parts nothing.
char SeparatorOf(std::string_view text) {
  for (const char separator : {'\t', ';', ','}) {
    const Sample sample = SampleOf(text, separator);
    const auto parted = [](const SampleRow& row) {
      return row.fields.size() > 1 && row.fields[0].find('{') == std::string::npos &&
             row.fields[0].find(" #") == std::string::npos;
    };
    if (2 * std::ranges::count_if(sample, parted) > std::ssize(sample)) return separator;
  }
  return ' ';
}

// A first row of other names is a header if it has words where all the later rows have numbers.
bool StandsOut(const Sample& sample) {
  if (sample.size() < 2 || sample[0].fields.size() < 2) return false;
  const auto heads = [&](size_t column) {
    return column < sample[0].fields.size() && !IsNumber(sample[0].fields[column]) &&
           std::all_of(
               sample.begin() + 1, sample.end(),
               [&](const SampleRow& row) {
                 return column < row.fields.size() && IsNumber(row.fields[column]);
               });
  };
  return std::ranges::none_of(sample[0].fields, IsNumber) && ((heads(0) && heads(1)) || heads(2));
}

// A network of flows can have nodes that are named "source" and "target".
bool Recurs(const Sample& sample, const std::vector<std::string>& header, size_t column) {
  return std::ranges::any_of(sample, [&](const SampleRow& row) {
    return row.fields != header && row.fields.size() == header.size() &&
           std::ranges::count(row.fields, header[column]) > 0;
  });
}

Layout LayoutOf(std::string_view text) {
  Layout layout{.separator = SeparatorOf(text)};
  const Sample sample = SampleOf(text, layout.separator);
  for (const auto& [line, fields] : sample) {
    const auto column = [&fields =
                             fields](std::initializer_list<std::string_view> names) -> size_t {
      const auto named = [&](const std::string& field) { return IsAnyOf(field, names); };
      return std::ranges::find_if(fields, named) - fields.begin();
    };
    const size_t source = column({"source", "src", "from", "origin", "node1", "node_1", "id1",
                                  "id_1", "source_id", "from_id", "fromnodeid"});
    const size_t target = column({"target", "dst", "to", "destination", "dest", "node2", "node_2",
                                  "id2", "id_2", "target_id", "to_id", "tonodeid"});
    if (source < fields.size() && target < fields.size() && !Recurs(sample, fields, source) &&
        !Recurs(sample, fields, target)) {
      return {layout.separator, line, fields, source, target};
    }
    if (fields.size() > 1 && IsNumber(fields[0]) && IsNumber(fields[1])) break;
  }
  if (StandsOut(sample)) return {layout.separator, sample[0].line, sample[0].fields};
  // Matrix Market gives the matrix's size first.
  if (text.starts_with("%%MatrixMarket") && !sample.empty()) layout.header_line = sample[0].line;
  return layout;
}

// Counting is many times quicker than reading until the memory runs out.
void RefuseIfTooLong(const TextFile& file, Reading& reading) {
  constexpr int kMaxRows = 20'000'000;
  int rows = 0;
  for (Lines lines(file.text); lines.Next();) {
    reading.Step();
    if (!Trim(lines.line()).empty() && ++rows > kMaxRows) {
      file.Fail(lines.number(), "the edge list is over the limit of 20,000,000 rows");
    }
  }
}

class EdgeList {
 public:
  EdgeList(const TextFile& file, Reading& reading)
      : file_(file), reading_(reading), layout_(LayoutOf(file.text)), lines_(file.text) {}

  WorldParts Read() {
    while (lines_.Next()) {
      reading_.Step();
      if (lines_.number() <= layout_.header_line) continue;
      EdgeRow row = SplitEdgeRow(lines_.line(), layout_.separator);
      if (row.fields.size() == 1 && layout_.separator == '\t')
        row = SplitEdgeRow(lines_.line(), ' ');
      if (!row.mistake.empty()) Refuse(row.mistake);
      if (!row.fields.empty() && row.fields != layout_.names) Add(row);
    }
    if (network_.parts().edges.empty()) file_.Fail(0, "the edge list has no edges");
    return std::move(network_.parts());
  }

 private:
  [[noreturn]] void Refuse(std::string_view cause) const {
    file_.Fail(lines_.number(), fmt::format("{}: {}", Quoted(lines_.line()), cause));
  }

  int32_t NodeIn(const EdgeRow& row, size_t column) {
    if (column >= row.fields.size() || row.fields[column].empty()) {
      Refuse("an edge needs a source and a target");
    }
    std::optional<int32_t> node = network_.Find(row.fields[column]);
    if (!node) node = network_.AddNode(row.fields[column]);
    if (!node) file_.Fail(lines_.number(), kTooManyNodes);
    return *node;
  }

  std::string NameOf(size_t column) const {
    if (column >= layout_.names.size() || layout_.names[column].empty()) {
      return column == 2 ? "weight" : fmt::format("column{}", column + 1);
    }
    return IsAnyOf(layout_.names[column], {"weight"}) ? "weight" : layout_.names[column];
  }

  std::string Weight(const std::string& written) const {
    std::string field = written;
    // A decimal comma, unless it could as well set off thousands.
    const size_t comma = field.find(',');
    if (comma != std::string::npos && (field.size() - comma != 4 || field.starts_with("0,"))) {
      field[comma] = '.';
    }
    if (!IsFinite(field)) {
      Refuse(fmt::format("the weight {} is not a number like 1234.5", Quoted(written)));
    }
    return field;
  }

  void Add(const EdgeRow& row) {
    Edge edge{.from = NodeIn(row, layout_.source), .to = NodeIn(row, layout_.target)};
    for (size_t column = 0; column < row.fields.size(); ++column) {
      const std::string& field = row.fields[column];
      if (column == layout_.source || column == layout_.target || field.empty()) continue;
      const std::string name = NameOf(column);
      reading_.AddProperty(edge.properties, name, name == "weight" ? Weight(field) : field);
      if (IsAnyOf(name, {"type"}) && IsAnyOf(field, {"directed"})) edge.directed = true;
    }
    for (const auto& [name, value] : row.dictionary) {
      reading_.AddProperty(edge.properties, name, value);
    }
    network_.AddEdge(std::move(edge));
  }

  const TextFile& file_;
  Reading& reading_;
  const Layout layout_;
  Lines lines_;
  NetworkBuilder network_{reading_};
};

}  // namespace

bool LooksLikeEdgeList(std::string_view text) {
  const Layout layout = LayoutOf(text);
  const Sample sample = SampleOf(text, layout.separator);
  const auto is_edge = [](const SampleRow& row) {
    return row.fields.size() == 2 || (row.fields.size() > 2 && IsNumber(row.fields[2]));
  };
  return layout.header_line > 0 ||
         (!sample.empty() && 2 * std::ranges::count_if(sample, is_edge) > std::ssize(sample));
}

WorldParts ReadEdgeList(const TextFile& file, Reading& reading) {
  RefuseIfTooLong(file, reading);
  return EdgeList(file, reading).Read();
}

}  // namespace odeon::world_files
