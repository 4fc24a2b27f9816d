#include "worlds/files/random_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace odeon {
namespace {

char Pick(std::string_view choices, Random& random) {
  return choices[random.Below(choices.size())];
}

RandomFile MovingAi(Random& random) {
  constexpr std::array<std::string_view, 4> kSymbols = {".GS", "@O", "W", "T"};
  WorldParts parts;
  parts.width = 1 + random.Below(12);
  parts.height = 1 + random.Below(12);
  std::string text =
      fmt::format("type octile\nheight {}\nwidth {}\nmap", parts.height, parts.width);
  for (int cell = 0; cell < parts.width * parts.height; ++cell) {
    if (cell % parts.width == 0) text += '\n';
    text += Pick(kSymbols[parts.tiles.emplace_back(random.Below(4))], random);
  }
  return {{parts}, text};
}

std::string RunLengths(std::string_view row) {
  std::string text;
  while (!row.empty()) {
    const size_t run = std::min(row.find_first_not_of(row[0]), row.size());
    text += (run > 1 ? std::to_string(run) : "") + row[0];
    row.remove_prefix(run);
  }
  return text;
}

// A room of walls, with as many goals as boxes in each row, and the outside to its left.
WorldParts AddSokobanLevel(std::string& text, Random& random) {
  const int indent = random.Below(3);
  WorldParts parts{.title = fmt::format("Salle {} é", random.Below(100))};
  parts.width = indent + 6 + random.Below(8);
  parts.height = 3 + random.Below(5);
  const bool packed = random.Below(2) == 0;
  text += fmt::format("; {}\n", parts.title);
  for (int y = 0; y < parts.height; ++y) {
    const char floor = Pick(" -_", random);
    const bool is_edge = y == 0 || y == parts.height - 1;
    std::string row = std::string(indent, floor) + '#' +
                      std::string(parts.width - indent - 2, is_edge ? '#' : floor) + '#';
    const auto put = [&](int x, std::string_view symbols,
                         std::initializer_list<const char*> types) {
      row[indent + x] = Pick(symbols, random);
      for (const char* type : types) parts.objects.push_back({.type = type, .at = {indent + x, y}});
    };
    if (y == 1) put(1, "@p", {"player"});
    if (!is_edge && random.Below(2) == 0) put(2, "*B", {"box", "goal"});
    if (!is_edge && random.Below(2) == 0) {
      put(3, "$b", {"box"});
      put(4, ".", {"goal"});
    }
    for (int x = 0; x < parts.width; ++x) {
      parts.tiles.push_back(row[x] == '#' ? kWall : (x < indent ? kVoid : kFloor));
    }
    text += packed ? RunLengths(row) + Pick("|\n", random) : row + '\n';
  }
  text += "\n";
  return parts;
}

RandomFile Sokoban(Random& random) {
  RandomFile file;
  for (int levels = 1 + random.Below(3); levels > 0; --levels) {
    file.levels.push_back(AddSokobanLevel(file.text, random));
  }
  return file;
}

// Its edges name the nodes in order, as an edge list must.
WorldParts RandomNetwork(Random& random) {
  WorldParts parts{.shape = World::Shape::kNetwork};
  const auto node = [&] {
    const auto index = static_cast<int32_t>(random.Below(parts.nodes.size() + 1));
    if (index == std::ssize(parts.nodes)) parts.nodes.push_back({fmt::format("né{}", index)});
    return index;
  };
  for (int edges = 1 + random.Below(30); edges > 0; --edges) {
    parts.edges.push_back(
        {node(), node(), false, {{"weight", fmt::format("{}.5", random.Below(9))}}});
  }
  return parts;
}

RandomFile EdgeList(Random& random) {
  const WorldParts parts = RandomNetwork(random);
  const char separator = Pick(" \t,;", random);
  const bool dictionaries = random.Below(3) == 0;
  std::string text =
      random.Below(2) == 0 ? fmt::format("Source{0}Target{0}Weight\n", separator) : "";
  for (const Edge& edge : parts.edges) {
    if (random.Below(5) == 0) text += Pick("#%", random) + std::string(" a note, of sorts\n\n");
    const std::string& weight = edge.properties[0].second;
    text +=
        fmt::format("{1}{0}{2}{0}{3}\n", separator, parts.nodes[edge.from].id,
                    parts.nodes[edge.to].id, dictionaries ? "{'weight': " + weight + "}" : weight);
  }
  return {{parts}, text};
}

RandomFile GraphMl(Random& random) {
  WorldParts parts = RandomNetwork(random);
  std::string nodes;
  for (Node& node : parts.nodes) {
    const bool is_port = random.Below(2) == 0;
    node.properties = {{"kind", is_port ? "port & dock" : "town"}};
    nodes += fmt::format("<node id='{}'>{}</node>\n", node.id,
                         is_port ? "<data key='k'>port &amp; dock</data>" : "");
  }
  std::string edges;
  for (Edge& edge : parts.edges) {
    edge.directed = random.Below(2) == 0;
    edges += fmt::format("<edge source='{}' target='{}'{}><data key='w'>{}</data></edge>\n",
                         parts.nodes[edge.from].id, parts.nodes[edge.to].id,
                         edge.directed ? "" : " directed='false'", edge.properties[0].second);
  }
  return {{parts},
          "<graphml><key id='k' for='node' attr.name='kind'><default>town</default></key>\n"
          "<key id='w' for='edge' attr.name='weight'/><graph edgedefault='directed'>\n" +
              (random.Below(2) == 0 ? nodes + edges : edges + nodes) + "</graph></graphml>\n"};
}

}  // namespace

RandomFile WriteRandomFile(std::string_view format, uint64_t seed) {
  Random random(seed);
  if (format == "movingai") return MovingAi(random);
  if (format == "sokoban") return Sokoban(random);
  if (format == "edges") return EdgeList(random);
  if (format == "graphml") return GraphMl(random);
  return WriteRandomTiledMap(format == "tmj", random);
}

}  // namespace odeon
