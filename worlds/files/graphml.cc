#include <fmt/format.h>

#include "odeon/worlds/files/formats.h"
#include "odeon/worlds/files/network_builder.h"
#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

// The <key> elements, which name the data and give its defaults.
class Keys {
 public:
  Keys(const Document& document, Reading& reading) : document_(document), reading_(reading) {
    for (const Element key : document.root().children()) {
      if (LocalName(key) == "key") Add(key);
    }
  }

  Properties PropertiesOf(Element owner) {
    Properties properties;
    const std::string domain(LocalName(owner));
    for (const auto& [name, value] : defaults_[domain]) {
      reading_.AddProperty(properties, name, value);
    }
    for (const Element data : owner.children()) {
      if (LocalName(data) != "data") continue;
      if (HoldsElements(data)) {
        // yEd keeps a label among its drawing.
        const Element label = data.find_node([](Element inner) {
          return IsAnyOf(LocalName(inner), {"NodeLabel", "EdgeLabel"}) && !inner.text().empty();
        });
        if (!label.empty()) reading_.AddProperty(properties, "label", Trim(TextIn(label)));
      } else {
        reading_.AddProperty(properties, NameOf(data, domain), Trim(TextIn(data)));
      }
    }
    return properties;
  }

 private:
  static bool HoldsElements(Element element) {
    return !element.find_child([](Element child) { return child.type() == pugi::node_element; })
                .empty();
  }

  void Add(Element key) {
    const std::string id(document_.Text(key, "id"));
    const std::string_view meant_for = key.attribute("for").as_string("all");
    std::string_view name = key.attribute("attr.name").as_string(id.c_str());
    if (IsAnyOf(name, {"weight"})) name = "weight";
    const Element given =
        key.find_child([](Element child) { return LocalName(child) == "default"; });
    for (const std::string domain : {"graph", "node", "edge"}) {
      if (meant_for != domain && meant_for != "all") continue;
      reading_.ChargeItem<decltype(names_)::value_type>();
      names_[{domain, reading_.Keep(id)}] = reading_.Keep(name);
      if (!given.empty() && !HoldsElements(given)) {
        reading_.AddProperty(defaults_[domain], name, Trim(TextIn(given)));
      }
    }
  }

  // Data whose key was never declared goes by the key itself.
  std::string_view NameOf(Element data, const std::string& domain) const {
    const std::string_view key = document_.Text(data, "key");
    const auto found = names_.find({domain, std::string(key)});
    return found == names_.end() ? key : found->second;
  }

  const Document& document_;
  Reading& reading_;
  // By domain and id, since some programs number the keys of nodes and of edges alike.
  absl::flat_hash_map<std::pair<std::string, std::string>, std::string> names_;
  absl::flat_hash_map<std::string, Properties> defaults_;
};

// One top-level <graph>, with those nested in it laid flat.
class Graph {
 public:
  Graph(const Document& document, Reading& reading, Keys& keys, int64_t& nodes_left)
      : document_(document), reading_(reading), keys_(keys), nodes_left_(nodes_left) {}

  WorldParts Read(Element graph) {
    Gather(graph, 1);
    // An edge may come before its nodes.
    for (const auto& [edge, directed] : edges_) AddEdge(edge, directed);
    WorldParts& parts = network_.parts();
    if (parts.nodes.empty()) document_.Fail(graph, "it has no nodes");
    parts.properties = keys_.PropertiesOf(graph);
    Settle(parts.properties);
    return std::move(parts);
  }

 private:
  void Gather(Element graph, int depth) {
    if (depth > kMaxDepth) document_.Fail(graph, kTooDeep);
    const bool directed = IsAnyOf(graph.attribute("edgedefault").value(), {"directed"});
    for (const Element item : graph.children()) {
      const std::string_view kind = LocalName(item);
      if (kind == "node") {
        AddNode(item);
      } else if (kind == "edge") {
        reading_.ChargeItem<std::pair<Element, bool>>();
        edges_.emplace_back(item, item.attribute("directed").as_bool(directed));
      } else if (kind == "hyperedge") {
        document_.Fail(item, "a network has no hyperedges; write a node with an edge to each end");
      } else if (kind == "locator") {
        document_.Fail(item, "a graph that is kept in another file is not read");
      } else {
        continue;
      }
      for (const Element inner : item.children()) {
        if (LocalName(inner) == "graph") Gather(inner, depth + 1);
      }
    }
  }

  void AddNode(Element node) {
    const std::string id = reading_.Keep(document_.Text(node, "id"));
    if (network_.Find(id)) document_.Fail(node, "an earlier node has the same id");
    if (--nodes_left_ < 0) document_.Fail(node, kTooManyNodes);
    network_.AddNode(id, keys_.PropertiesOf(node));
  }

  int32_t EndOf(Element edge, const char* end) const {
    const std::string_view id = document_.Text(edge, end);
    const std::optional<int32_t> node = network_.Find(id);
    if (!node) document_.Fail(edge, fmt::format("the {} {} is the id of no node", end, Quoted(id)));
    return *node;
  }

  void AddEdge(Element edge, bool directed) {
    network_.AddEdge(
        {EndOf(edge, "source"), EndOf(edge, "target"), directed, keys_.PropertiesOf(edge)});
  }

  const Document& document_;
  Reading& reading_;
  Keys& keys_;
  int64_t& nodes_left_;
  NetworkBuilder network_{reading_};
  std::vector<std::pair<Element, bool>> edges_;
};

}  // namespace

Levels ReadGraphMl(const Document& document, Reading& reading) {
  Keys keys(document, reading);
  int64_t nodes_left = World::kMaxNodes;
  Levels levels;
  for (const Element graph : document.root().children()) {
    if (LocalName(graph) != "graph") continue;
    reading.ChargeItem<World>();
    levels.push_back(
        std::make_shared<const World>(Graph(document, reading, keys, nodes_left).Read(graph)));
  }
  if (levels.empty()) document.Fail(document.root(), "it has no <graph>");
  return levels;
}

}  // namespace odeon::world_files
