#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace odeon::cli {

// A JSON object that is written as it is built, in ASCII and on one line. It builds no tree, since
// `match` prints tens of thousands a second.
class Json {
 public:
  // A value is a bool, a number, text, a Json, or a list or a map of those.
  template <class T>
  Json& Add(std::string_view key, const T& value) {
    Append(key);
    members_ += ':';
    Append(value);
    members_ += ',';
    return *this;
  }

  std::string text() const { return "{" + members_.substr(0, members_.size() - 1) + "}"; }

 private:
  template <class T>
  void Append(const T& value) {
    if constexpr (std::same_as<T, Json>) {
      members_ += value.text();
    } else if constexpr (std::same_as<T, bool>) {
      members_ += value ? "true" : "false";
    } else if constexpr (std::integral<T>) {
      members_ += std::to_string(value);
    } else if constexpr (std::floating_point<T>) {
      AppendReal(value);
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      AppendText(value);
    } else if constexpr (requires { typename T::mapped_type; }) {
      Json object;
      for (const auto& [key, each] : value) object.Add(key, each);
      Append(object);
    } else {
      members_ += '[';
      for (const auto& each : value) {
        if (members_.back() != '[') members_ += ',';
        Append(each);
      }
      members_ += ']';
    }
  }
  void AppendReal(double number);
  void AppendText(std::string_view text);

  std::string members_;  // Each with a comma after it.
};

}  // namespace odeon::cli
