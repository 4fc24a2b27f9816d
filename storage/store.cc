#include "odeon/storage/store.h"

namespace odeon {

bool Writes::empty() const {
  return journal.empty() && segments.empty() && snapshots.empty() && folded.empty() &&
         ended.empty() && keep_journal_from == 0 && requests.empty() && !now_unix_ms;
}

}  // namespace odeon
