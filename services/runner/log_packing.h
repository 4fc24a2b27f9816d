#pragma once

#include <functional>
#include <string>

#include "odeon/log/v1/log.pb.h"

namespace odeon::hosting {

// The same whole log, with its runs of answers as Turns. Offsets into it change, so it is for a log
// that has ended and has no snapshot.
std::string Packed(const std::string& log);

// Visits each entry, and in place of Turns those that it stands for, until `visit` returns false.
// Turns whose lists differ in length are visited as they are.
void ForEachEntry(const log::v1::Log& log, const std::function<bool(const log::v1::Entry&)>& visit);

}  // namespace odeon::hosting
