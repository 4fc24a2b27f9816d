#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "odeon/cli/output.h"

namespace odeon::cli {

// What is wrong with a tournament, and where each of its parts was written. A part's path is as in
// the protocol's Mistake: "entrants[2].bot".
class Mistakes {
 public:
  struct Place {
    std::string file;
    int64_t line = 1;
  };

  // Without a file, the tournament comes from the command line.
  Mistakes() = default;
  explicit Mistakes(std::string file) : file_(std::move(file)) {}

  const std::string& file() const { return file_; }
  bool empty() const { return found_.empty(); }

  void Mark(const std::string& path, Place place) { places_[path] = std::move(place); }
  // At the place of that part, or else of the nearest one that holds it.
  void Add(const std::string& path, const std::string& problem);
  void Add(const Place& place, const std::string& problem);
  // Of another file's reader, whose errors begin with their place.
  void AddPlaced(const absl::Status& error);

  // OK if there are none. Else it tells them all by line, and gives an error that counts them; for
  // the command line it gives the first, as wrong usage.
  absl::Status Tell(Output& output) const;

 private:
  struct Found {
    Place place;
    std::string problem;
  };

  std::string file_;
  std::map<std::string, Place> places_;
  std::vector<Found> found_;
};

}  // namespace odeon::cli
