#include "odeon/services/runner/paging.h"

#include <algorithm>
#include <optional>

namespace odeon::hosting {

absl::StatusOr<int> PageSize(int32_t asked) {
  constexpr int kDefault = 100;
  if (asked < 0) return absl::InvalidArgumentError("page_size must not be negative");
  return asked == 0 ? kDefault : std::min(asked, Limits::kItemsInPage);
}

absl::Status BadPageToken() {
  return absl::InvalidArgumentError("page_token is not from a previous page");
}

absl::StatusOr<MatchPage> MatchPage::Of(int32_t page_size, const std::string& page_token) {
  const absl::StatusOr<int> size = PageSize(page_size);
  if (!size.ok()) return size.status();
  const std::optional<MatchId> after =
      page_token.empty() ? MatchId{} : MatchId::FromText(page_token);
  if (!after) return BadPageToken();
  return MatchPage{*after, *size};
}

}  // namespace odeon::hosting
