#pragma once

// Pages of matches, by rising id. A page's token is its last id.

#include <absl/status/statusor.h>

#include <cstdint>
#include <string>

#include "odeon/services/runner/limits.h"
#include "odeon/storage/match_id.h"
#include "odeon/v1/match.pb.h"

namespace odeon::hosting {

absl::StatusOr<int> PageSize(int32_t asked);
absl::Status BadPageToken();

struct MatchPage {
  MatchId after;
  int size = 0;

  static absl::StatusOr<MatchPage> Of(int32_t page_size, const std::string& page_token);
};

// Fills a response, which has `matches` and `next_page_token`, from one more match than fits.
template <class Response>
class PageFiller {
 public:
  PageFiller(const MatchPage& page, Response& response) : size_(page.size), response_(response) {}

  // False once the page is full.
  bool Add(v1::Match match) {
    if (response_.matches_size() == size_ || bytes_ > kMiB) {
      response_.set_next_page_token(response_.matches().rbegin()->id());
      return false;
    }
    bytes_ += static_cast<int64_t>(match.ByteSizeLong());
    *response_.add_matches() = std::move(match);
    return true;
  }

 private:
  int size_;
  Response& response_;
  int64_t bytes_ = 0;
};

}  // namespace odeon::hosting
