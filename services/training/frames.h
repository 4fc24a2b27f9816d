#pragma once

#include <span>
#include <string>
#include <vector>

#include "odeon/services/training/harvest.h"

namespace odeon::training {

// Serialised TrainResponses, of about a MiB at most unless one part is larger.
class Frames {
 public:
  void Add(const v1::Part& part);
  // The rows and the sights of each, which it frees as it goes.
  void Add(const Plan& plan, std::span<Harvest> harvests);
  // Adds the last part.
  std::vector<std::string> Finish(v1::Done done) &&;

  // The whole answer to a request that is refused.
  static std::vector<std::string> Refusing(const absl::Status& status);

 private:
  std::string& RoomFor(size_t bytes);

  std::vector<std::string> frames_;
};

}  // namespace odeon::training
