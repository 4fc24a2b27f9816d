#include "odeon/worlds/files/tiled/cells.h"

#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "odeon/worlds/files/text.h"
#include "odeon/worlds/files/unpack.h"

namespace odeon::world_files {
namespace {

static_assert(std::endian::native == std::endian::little, "base64 layers are copied as they are");

constexpr int kFurthest = 1 << 29;

int64_t CellsIn(const Area& area) { return int64_t{area.width()} * area.height(); }

// Fills the cells of one patch, in any of the encodings.
class Decoder {
 public:
  Decoder(Document& document, Patch& patch, Reading& reading)
      : document_(document), patch_(patch), reading_(reading), wanted_(CellsIn(patch.area)) {}

  void Read(std::string_view encoding, std::string_view compression) {
    if (std::optional<std::vector<uint32_t>> cells = document_.TakeCells(patch_.holder)) {
      patch_.cells = *std::move(cells);
    } else if (document_.is_json()) {
      ReadBase64(document_.Text(patch_.holder, "data"), compression);
    } else if (encoding == "base64") {
      const std::string text = TextIn(patch_.holder);
      reading_.Charge(std::ssize(text));
      ReadBase64(text, compression);
    } else {
      ReadText();
    }
    if (std::ssize(patch_.cells) != wanted_) RefuseCount(std::to_string(patch_.cells.size()));
    for (uint32_t& cell : patch_.cells) cell = (cell & kTileBits) == 0 ? 0 : cell;
  }

 private:
  [[noreturn]] void RefuseCount(std::string_view count) const {
    document_.Fail(patch_.holder, fmt::format("the data has {} cells, but {} by {} needs {}", count,
                                              patch_.area.width(), patch_.area.height(), wanted_));
  }

  void Reserve() {
    reading_.Charge(wanted_ * sizeof(uint32_t));
    patch_.cells.reserve(wanted_);
  }

  void Add(uint32_t cell) {
    if (std::ssize(patch_.cells) == wanted_) RefuseCount("too many");
    reading_.Step();
    patch_.cells.push_back(cell);
  }

  void ReadText() {
    Reserve();
    for (const Element piece : patch_.holder.children()) {
      if (LocalName(piece) == "tile") Add(document_.Integer(piece, "gid", 0, UINT32_MAX, 0));
      ReadCsv(piece.value());
    }
  }

  void ReadCsv(std::string_view text) {
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
      if (*at == ',' || IsSpace(*at)) {
        ++at;
        continue;
      }
      uint32_t cell = 0;
      const auto [next, error] = std::from_chars(at, end, cell);
      if (error != std::errc() || (next != end && *next != ',' && !IsSpace(*next))) {
        const std::string_view rest(at, end);
        const int64_t index = std::ssize(patch_.cells);
        document_.Fail(patch_.holder,
                       fmt::format("{} at column {}, row {} is not the number of a tile",
                                   Quoted(rest.substr(0, rest.find_first_of(",\n"))),
                                   index % patch_.area.width(), index / patch_.area.width()));
      }
      Add(cell);
      at = next;
    }
  }

  void ReadBase64(std::string_view text, std::string_view compression) {
    reading_.Charge(std::ssize(text));
    std::string bytes;
    if (!absl::Base64Unescape({text.data(), text.size()}, &bytes)) {
      document_.Fail(patch_.holder, "the data is not valid base64");
    }
    Reserve();
    size_t filled = 0;
    const auto write = [&](std::string_view part) {
      if (part.empty()) return;
      if (filled + part.size() > wanted_ * sizeof(uint32_t)) RefuseCount("too many");
      reading_.Step();
      patch_.cells.resize((filled + part.size() + 3) / 4);
      std::memcpy(reinterpret_cast<char*>(patch_.cells.data()) + filled, part.data(), part.size());
      filled += part.size();
    };
    if (compression.empty()) {
      write(bytes);
    } else if (!Unpack(bytes, write)) {
      document_.Fail(patch_.holder,
                     fmt::format("the {} data is damaged or cut short", compression));
    }
    patch_.cells.resize(filled / 4);
  }

  Document& document_;
  Patch& patch_;
  Reading& reading_;
  const int64_t wanted_;
};

Area AreaOf(const Document& document, Element element, std::optional<int> width,
            std::optional<int> height) {
  const int left = document.Integer(element, "x", -kFurthest, kFurthest, 0);
  const int top = document.Integer(element, "y", -kFurthest, kFurthest, 0);
  return {left, top,
          left + static_cast<int>(document.Integer(element, "width", 0, kFurthest, width)),
          top + static_cast<int>(document.Integer(element, "height", 0, kFurthest, height))};
}

Element DataOf(const Document& document, Element layer) {
  return document.is_json() ? layer : layer.child("data");
}

}  // namespace

std::vector<Patch> FindPatches(Document& document, Element layer, const Area& stated, bool infinite,
                               Reading& reading) {
  const Element data = DataOf(document, layer);
  std::vector<Patch> patches;
  for (const Element chunk : data.children("chunk")) {
    reading.ChargeItem<Patch>();
    patches.push_back({chunk, AreaOf(document, chunk, {}, {})});
  }
  const bool has_cells = document.is_json() ? document.HasCells(layer) || layer.attribute("data")
                                            : !data.first_child().empty();
  if (patches.empty() && has_cells) {
    patches.push_back({data, AreaOf(document, layer, stated.width(), stated.height())});
  }
  if (patches.empty() && !infinite) document.Fail(layer, "it has no data");
  std::erase_if(patches, [](const Patch& patch) { return CellsIn(patch.area) == 0; });
  return patches;
}

void Decode(Document& document, Element layer, std::span<Patch> patches, Reading& reading) {
  const Element data = DataOf(document, layer);
  const std::string_view encoding = data.attribute("encoding").value();
  const std::string_view compression = data.attribute("compression").value();
  if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
    document.Fail(data, fmt::format("the encoding {} is neither csv nor base64", Quoted(encoding)));
  }
  if (!IsAnyOf(compression, {"", "gzip", "zlib", "zstd"})) {
    document.Fail(data, fmt::format("the compression {} is none of gzip, zlib and zstd",
                                    Quoted(compression)));
  }
  for (Patch& patch : patches) Decoder(document, patch, reading).Read(encoding, compression);
}

void Enclose(const Patch& patch, std::optional<Area>& box) {
  const uint32_t* cell = patch.cells.data();
  for (int y = patch.area.top; y < patch.area.bottom; ++y) {
    for (int x = patch.area.left; x < patch.area.right; ++x) {
      if (*cell++ == 0) continue;
      if (!box) box = {x, y, x + 1, y + 1};
      box = {std::min(box->left, x), std::min(box->top, y), std::max(box->right, x + 1),
             std::max(box->bottom, y + 1)};
    }
  }
}

std::vector<uint32_t> Assemble(std::vector<Patch> patches, const Area& grid, Reading& reading) {
  if (patches.size() == 1 && patches[0].area == grid) return std::move(patches[0].cells);
  reading.Charge(CellsIn(grid) * sizeof(uint32_t));
  std::vector<uint32_t> cells(CellsIn(grid));
  for (const Patch& patch : patches) {
    const Area shared = patch.area.Within(grid);
    const auto index = [&](const Area& area, int y) {
      return int64_t{y - area.top} * area.width() + (shared.left - area.left);
    };
    for (int y = shared.top; y < shared.bottom && shared.width() > 0; ++y) {
      std::copy_n(&patch.cells[index(patch.area, y)], shared.width(), &cells[index(grid, y)]);
    }
  }
  return cells;
}

}  // namespace odeon::world_files
