#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/cli/layout.h"
#include "odeon/cli/output.h"

namespace odeon::cli {

// Results of one kind: a JSON line each, or a table. It borrows the output.
class Listing {
 public:
  Listing(Output& output, std::vector<std::string> columns)
      : output_(output), rows_({std::move(columns)}) {}

  void Add(const Json& record, std::vector<std::string> row) {
    empty_ = false;
    if (output_.json()) {
      output_.Print(record, "");
    } else {
      rows_.push_back(std::move(row));
    }
  }

  // Prints the rows so far. A heading is never printed alone.
  void Flush() {
    if (!empty_ && !output_.json()) output_.Say(Aligned(std::exchange(rows_, {})));
  }

  // Tells people, where nothing was listed.
  void NoteIfEmpty(std::string_view note) {
    if (empty_ && !output_.json()) output_.Note(note);
  }

  bool empty() const { return empty_; }

 private:
  Output& output_;
  Table rows_;
  bool empty_ = true;
};

}  // namespace odeon::cli
