#include <fmt/format.h>

#include <iterator>
#include <nlohmann/json.hpp>

#include "odeon/worlds/files/document.h"
#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

// Where the parser has come to, which it does not tell.
struct Cursor {
  const char* at = nullptr;
  const char* end = nullptr;
  // The parser keeps several copies of all that it has read since the last string or number, so
  // that much is charged for in advance.
  const char* paid_to = nullptr;
  int64_t paid_bytes = 0;
  Reading& reading;

  void BeginToken() { paid_to = at + std::min(paid_bytes, end - at); }

  void Advance() {
    constexpr int kCopies = 8;
    constexpr int64_t kStep = 1 << 16;
    if (at >= paid_to) {
      reading.Charge(kCopies * kStep);
      paid_bytes += kStep;
      paid_to = at + std::min(kStep, end - at);
    }
    // No string holds these, and a message would spell out each in eight bytes.
    const char passed = *at++;
    if (passed == '\n' || passed == '\t') {
      while (at != end && IsSpace(*at)) ++at;
    }
  }
};

struct Input {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *cursor->at; }
  Input& operator++() {
    cursor->Advance();
    return *this;
  }
  // It is compared only with the end.
  bool operator==(const Input&) const { return cursor->at == cursor->end; }

  Cursor* cursor;
};

std::string NameOfItems(const std::string& key) {
  if (key == "properties") return "property";
  return IsAnyOf(key, {"tilesets", "tiles", "layers", "chunks", "objects"})
             ? key.substr(0, key.size() - 1)
             : key;
}

}  // namespace

// Takes nlohmann's events.
class Document::JsonBuilder {
 public:
  JsonBuilder(Document& document, Reading& reading)
      : document_(document),
        text_(document.file_.text),
        reading_(reading),
        cursor_{text_.data(), text_.data() + text_.size(), text_.data(), 0, reading} {}

  void Build() { nlohmann::json::sax_parse(Input{&cursor_}, Input{&cursor_}, this); }

  bool null() { return cells_ == nullptr || Scalar("null"); }
  bool boolean(bool value) { return Scalar(value ? "true" : "false"); }
  bool number_integer(int64_t value) { return Token(std::to_string(value)); }
  bool number_float(double value, const std::string& text) {
    const bool is_cell = cells_ != nullptr && value >= 0 && value <= UINT32_MAX &&
                         value == static_cast<uint32_t>(value);
    return is_cell ? number_unsigned(static_cast<uint64_t>(value)) : Token(text);
  }
  bool number_unsigned(uint64_t value) {
    if (cells_ == nullptr || value > UINT32_MAX) return Token(std::to_string(value));
    cursor_.BeginToken();
    if (++cell_count_ > World::kMaxCells) Refuse(kTooManyCells);
    reading_.ChargeItem<uint32_t>();
    cells_->push_back(value);
    return true;
  }
  bool string(const std::string& value) { return Token(value); }
  static bool binary(const nlohmann::json::binary_t&) { return true; }

  bool key(const std::string& name) {
    cursor_.BeginToken();
    reading_.Charge(std::ssize(name));
    open_.back().name = name;
    return true;
  }

  bool start_object(size_t) {
    const Frame& outer = Deepen();
    reading_.Charge(kElementBytes + kTextBytes + std::ssize(outer.name));
    reading_.ChargeItem<std::pair<Element, int64_t>>();
    const Element element = Element(outer.element).append_child(outer.name.c_str());
    document_.json_offsets_.emplace_back(element, cursor_.at - text_.data());
    open_.push_back({element});
    return true;
  }

  bool start_array(size_t) {
    const Frame& outer = Deepen();
    reading_.Charge(kElementBytes + std::ssize(outer.name));
    if (outer.name == "data" && IsAnyOf(outer.element.name(), {"layer", "chunk"})) {
      cells_ = &document_.json_cells_[outer.element.internal_object()];
    }
    open_.push_back({outer.element, NameOfItems(outer.name), true});
    return true;
  }

  bool end_object() { return end_array(); }
  bool end_array() {
    cells_ = nullptr;
    open_.pop_back();
    return true;
  }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) {
    // Its own position does not count the lines that the cursor has skipped.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    if (cause.starts_with("parse error")) cause.remove_prefix(cause.find(": ") + 2);
    Refuse(fmt::format("the JSON is broken: {}", Printable(cause, 160)));
  }

 private:
  static constexpr int64_t kTextBytes = 16;

  struct Frame {
    Element element;
    std::string name;  // For the next value.
    bool is_array = false;
  };

  [[noreturn]] void Refuse(std::string_view cause) const {
    const std::string_view read = TrimEnd({text_.data(), cursor_.at});
    document_.file_.Fail(document_.LineAt(std::ssize(read)), cause);
  }

  const Frame& Deepen() {
    if (cells_ != nullptr) Refuse("a layer's data holds numbers only");
    // A group of layers is an array and an object.
    if (std::ssize(open_) > 2 * kMaxDepth + 16) Refuse(kTooDeep);
    return open_.back();
  }

  bool Token(const std::string& text) {
    cursor_.BeginToken();
    return Scalar(text);
  }

  bool Scalar(const std::string& text) {
    if (cells_ != nullptr) Refuse(fmt::format("{} is not the number of a tile", Quoted(text)));
    Frame& frame = open_.back();
    reading_.Charge(kAttributeBytes + 2 * kTextBytes + text.size() + frame.name.size());
    if (!frame.is_array) frame.element.append_attribute(frame.name.c_str()) = text.c_str();
    return true;
  }

  Document& document_;
  const std::string& text_;
  Reading& reading_;
  Cursor cursor_;
  std::vector<Frame> open_{{document_.tree_, "JSON"}};
  std::vector<uint32_t>* cells_ = nullptr;  // While in a layer's data.
  int64_t cell_count_ = 0;
};

void Document::ParseJson(Reading& reading) { JsonBuilder(*this, reading).Build(); }

}  // namespace odeon::world_files
