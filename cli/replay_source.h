#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <string>

#include "odeon/cli/context.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {
struct FileMatch;
}

namespace odeon::cli {

// One ended match, on a server or in a file. It fills in the request's match.
using ReplaySource = std::function<absl::StatusOr<v1::GetReplayResponse>(v1::GetReplayRequest)>;

// Whether it is a match's id, or "last".
bool NamesStoredMatch(const std::string& word);
// The id that such a word means. "last" is the newest of the ended matches.
absl::StatusOr<std::string> StoredMatchId(Context& context, const std::string& word);

// "ID", for such a word. It borrows `word`.
Parameter StoredMatchArgument(std::string& word, bool required);
// "ID", for such a word or the name of a file that exists.
Parameter IdOrFileArgument(std::function<void(const std::string&)> store);

// A file needs no server, and is verified first. Where it holds several matches, `id_in_file` names
// one.
absl::StatusOr<ReplaySource> OpenReplay(Context& context, const std::string& id_or_file,
                                        const std::string& id_in_file);

// Gives each step from the request's on to `visit`, until that returns an error.
absl::Status ForEachStep(
    const ReplaySource& source, v1::GetReplayRequest request,
    const std::function<absl::Status(const v1::GetReplayResponse&, const v1::ReplayStep&)>& visit);

// Plays each of a file's matches again, with this program's games. An error names the file.
absl::Status VerifyFile(const Context& context, const std::string& path,
                        const std::function<void(const hosting::FileMatch&)>& visit);

}  // namespace odeon::cli
