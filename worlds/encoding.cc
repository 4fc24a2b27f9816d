#include "odeon/worlds/encoding.h"

#include <bit>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>

namespace odeon {
namespace {

static_assert(std::endian::native == std::endian::little, "integers are written as they lie");

constexpr uint8_t kVersion = 1;
constexpr size_t kPartBytes = size_t{1} << 20U;
constexpr int64_t kMostMemoryBytes = int64_t{2} << 30U;

template <class T>
concept Plain = std::is_integral_v<T> || std::is_enum_v<T>;

// The fields of each part, in order, for both writing and reading. `T` may be const.
template <class T, class Archive>
void EachField(T& value, Archive& each) {
  using Part = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Part, WorldParts>) {
    each(value.shape, value.title, value.properties, value.width, value.height, value.wraps,
         value.tiles, value.layers, value.tilesets, value.objects, value.nodes, value.edges);
  } else if constexpr (std::is_same_v<Part, Layer>) {
    each(value.name, value.cells, value.properties);
  } else if constexpr (std::is_same_v<Part, Tileset>) {
    each(value.name, value.first_tile, value.tiles);
  } else if constexpr (std::is_same_v<Part, WorldObject>) {
    each(value.type, value.name, value.at.x, value.at.y, value.properties);
  } else if constexpr (std::is_same_v<Part, Node>) {
    each(value.id, value.properties);
  } else if constexpr (std::is_same_v<Part, Edge>) {
    each(value.from, value.to, value.directed, value.properties);
  } else {
    each(value.first, value.second);
  }
}

class Writer {
 public:
  explicit Writer(const std::function<void(std::string_view)>& write) : write_(write) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (Write(values), ...);
  }

  void Flush() {
    write_(buffer_);
    buffer_.clear();
  }

 private:
  template <class T>
  void Write(const T& value) {
    if constexpr (Plain<T>) {
      Append(&value, sizeof value);
    } else if constexpr (requires { value.size(); }) {
      Write(static_cast<uint32_t>(value.size()));
      if constexpr (Plain<typename T::value_type>) {
        Append(value.data(), value.size() * sizeof value[0]);
      } else {
        for (const auto& item : value) Write(item);
      }
    } else {
      EachField(value, *this);
    }
  }

  void Append(const void* data, size_t size) {
    for (std::string_view rest(static_cast<const char*>(data), size); !rest.empty();) {
      const std::string_view part = rest.substr(0, kPartBytes - buffer_.size());
      buffer_ += part;
      rest.remove_prefix(part.size());
      if (buffer_.size() == kPartBytes) Flush();
    }
  }

  const std::function<void(std::string_view)>& write_;
  std::string buffer_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (Read(values), ...);
  }

  bool done() const { return rest_.empty(); }

 private:
  void Read(bool& value) {
    uint8_t byte = 0;
    Read(byte);
    if (byte > 1) throw WorldError("a world's bytes have been altered");
    value = byte == 1;
  }

  template <class T>
  void Read(T& value) {
    if constexpr (Plain<T>) {
      Take(&value, sizeof value);
    } else if constexpr (requires { value.size(); }) {
      ReadList(value);
    } else {
      EachField(value, *this);
    }
  }

  template <class List>
  void ReadList(List& list) {
    using Item = typename List::value_type;
    uint32_t size = 0;
    Read(size);
    // Any other item holds a list at least, and so that list's size.
    Need(size * (Plain<Item> ? sizeof(Item) : sizeof size));
    memory_bytes_ += int64_t{size} * int64_t{sizeof(Item)};
    if (memory_bytes_ > kMostMemoryBytes) {
      throw WorldError("the world is over the limit of 2 GiB of memory");
    }
    list.resize(size);
    if constexpr (Plain<Item>) {
      Take(list.data(), size * sizeof(Item));
    } else {
      for (Item& item : list) Read(item);
    }
  }

  void Need(size_t size) const {
    if (size > rest_.size()) throw WorldError("a world's bytes are cut short");
  }

  void Take(void* into, size_t size) {
    Need(size);
    if (size > 0) std::memcpy(into, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
  int64_t memory_bytes_ = 0;
};

}  // namespace

void EncodeWorld(const WorldParts& parts, const std::function<void(std::string_view)>& write) {
  Writer writer(write);
  writer(kVersion, parts);
  writer.Flush();
}

World DecodeWorld(std::string_view bytes) {
  Reader reader(bytes);
  uint8_t version = 0;
  reader(version);
  if (version != kVersion) throw WorldError("the world was written by a newer version of Odeon");
  WorldParts parts;
  reader(parts);
  if (!reader.done() || parts.shape > WorldParts::Shape::kNetwork) {
    throw WorldError("a world's bytes have been altered");
  }
  return World(std::move(parts));
}

}  // namespace odeon
