#include <absl/strings/escaping.h>
#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "worlds/files/random_file.h"

namespace odeon {
namespace {

constexpr std::array<std::string_view, 6> kEncodings = {"", "gzip", "zlib", "zstd", "csv", "xml"};
constexpr uint32_t kSolidTile = 3;

class MapWriter {
 public:
  MapWriter(bool json, Random& random) : json_(json), random_(random) {}

  RandomFile Write() {
    parts_.width = 1 + random_.Below(6);
    parts_.height = 1 + random_.Below(6);
    parts_.tiles.resize(parts_.width * parts_.height, kFloor);
    if (infinite_) {
      origin_ = {static_cast<int>(random_.Below(40)) - 20,
                 static_cast<int>(random_.Below(40)) - 20};
      parts_.properties = {{"tiled.height", std::to_string(parts_.height)},
                           {"tiled.origin_x", std::to_string(origin_.x)},
                           {"tiled.origin_y", std::to_string(origin_.y)},
                           {"tiled.width", std::to_string(parts_.width)}};
    }
    parts_.properties.insert(parts_.properties.begin() + (infinite_ ? 3 : 0),
                             {{"tiled.tileheight", "8"}, {"tiled.tilewidth", "16"}});
    parts_.tilesets = {{"stones", 1, {{kSolidTile - 1, {{"solid", "true"}}}}}};
    std::vector<std::string> layers;
    for (int count = 1 + random_.Below(3); count > 0; --count) layers.push_back(TileLayer());
    layers.push_back(ObjectLayer());

    const std::string tileset =
        json_
            ? R"("name":"stones","tiles":[{"id":2,"properties":[{"name":"solid","value":true}]}]})"
            : R"(name="stones"><tile id="2"><properties><property name="solid" value="true"/>)"
              "</properties></tile></tileset>";
    const std::string listed = random_.Below(2) == 0 ? tileset
                               : json_               ? R"("source":"stones"})"
                                                     : R"(source="stones"/>)";
    const std::string text =
        Format(R"(<map width="{}" height="{}" tilewidth="16" tileheight="8" infinite="{:d}">)"
               "\n<tileset firstgid=\"1\" {}\n{}</map>",
               R"({{"width":{},"height":{},"tilewidth":16,"tileheight":8,"infinite":{},)"
               "\n\"tilesets\":[{{\"firstgid\":1,{}],\n\"layers\":[{}]}}",
               parts_.width, parts_.height, infinite_, listed, Join(layers));
    return {{parts_}, text, (json_ ? "{" : "<tileset ") + tileset};
  }

 private:
  template <class... Values>
  std::string Format(std::string_view xml, std::string_view json, const Values&... values) const {
    return fmt::vformat(json_ ? json : xml, fmt::make_format_args(values...));
  }

  std::string Join(const std::vector<std::string>& items) const {
    return fmt::format("{}", fmt::join(items, json_ ? ",\n" : "\n"));
  }

  std::string Data(const std::vector<uint32_t>& cells, std::string_view encoding) const {
    if (encoding != "csv" && encoding != "xml")
      return Format("{}", "\"{}\"", Base64Cells(cells, encoding));
    if (json_ || encoding == "csv")
      return Format("{}", "[{}]", fmt::format("{}", fmt::join(cells, ",\n")));
    std::string text;
    for (const uint32_t cell : cells) {
      const char quote = random_.Below(8) == 0 ? '\'' : '"';
      text += cell == 0 ? "<tile/>" : fmt::format("<tile gid={0}{1}{0}/>\n", quote, cell);
    }
    return text;
  }

  // One for each row, with an empty cell at either end.
  std::string Chunks(const std::vector<uint32_t>& cells, std::string_view encoding) const {
    std::vector<std::string> chunks;
    for (int y = 0; y < parts_.height; ++y) {
      std::vector<uint32_t> row(parts_.width + 2);
      std::copy_n(&cells[y * parts_.width], parts_.width, &row[1]);
      chunks.push_back(Format(R"(<chunk x="{}" y="{}" width="{}" height="1">{}</chunk>)",
                              R"({{"x":{},"y":{},"width":{},"height":1,"data":{}}})", origin_.x - 1,
                              origin_.y + y, row.size(), Data(row, encoding)));
    }
    return Format("{}", "\"chunks\":[{}]", Join(chunks));
  }

  std::string TileLayer() {
    const bool grouped = random_.Below(2) == 0;
    Layer layer{fmt::format("Étage {}", parts_.layers.size())};
    layer.properties = {{"tiled.path", (grouped ? "Group/" : "") + layer.name}};
    for (size_t at = 0; at < parts_.tiles.size(); ++at) {
      const bool is_corner = at == 0 || at + 1 == parts_.tiles.size();
      const uint32_t tile = is_corner ? 1 : random_.Below(6);
      layer.cells.push_back(tile == 0 ? 0 : tile | random_.Below(16) << 28U);
      if (tile == kSolidTile) parts_.tiles[at] = kWall;
    }
    parts_.layers.push_back(layer);
    const std::string_view encoding = kEncodings[random_.Below(kEncodings.size())];
    std::string how = encoding == "csv" ? Format(R"( encoding="csv")", "") : "";
    if (encoding != "csv" && encoding != "xml") {
      how = Format(R"( encoding="base64" compression="{}")",
                   R"("encoding":"base64","compression":"{}",)", encoding);
    }
    const std::string text =
        Format(R"(<layer name="{}"><data{}>{}</data></layer>)",
               R"({{"name":"{}",{}{},"type":"tilelayer"}})", layer.name, how,
               infinite_ ? Chunks(layer.cells, encoding)
                         : Format("{}", "\"data\":{}", Data(layer.cells, encoding)));
    return grouped ? Format(R"(<group name="Group">{}</group>)",
                            R"({{"name":"Group","type":"group","layers":[{}]}})", text)
                   : text;
  }

  std::string ObjectLayer() {
    std::vector<std::string> objects;
    for (int count = random_.Below(3); count > 0; --count) {
      const Place at{static_cast<int>(random_.Below(8)), static_cast<int>(random_.Below(8))};
      parts_.objects.push_back({"Spawn", "", at, {{"tiled.layer", "Things"}}});
      objects.push_back(Format(R"(<object {}="Spawn" x="{}" y="{}"/>)",
                               R"({{"{}":"Spawn","x":{},"y":{}}})",
                               random_.Below(2) == 0 ? "type" : "class",
                               (origin_.x + at.x) * 16 + 2.5, (origin_.y + at.y) * 8));
    }
    return Format(R"(<objectgroup name="Things">{}</objectgroup>)",
                  R"({{"name":"Things","type":"objectgroup","objects":[{}]}})", Join(objects));
  }

  const bool json_;
  Random& random_;
  const bool infinite_ = random_.Below(2) == 0;
  Place origin_;
  WorldParts parts_;
};

}  // namespace

std::string Compressed(std::string_view bytes, std::string_view method) {
  if (method.empty()) return std::string(bytes);
  std::string packed(bytes.size() + bytes.size() / 8 + 1024, '\0');
  if (method == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
  }
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_out = static_cast<uInt>(packed.size())};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (method == "gzip" ? 16 : 0), 8,
               Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string Base64Cells(const std::vector<uint32_t>& cells, std::string_view method) {
  return absl::Base64Escape(
      Compressed({reinterpret_cast<const char*>(cells.data()), cells.size() * 4}, method));
}

RandomFile WriteRandomTiledMap(bool json, Random& random) {
  return MapWriter(json, random).Write();
}

}  // namespace odeon
