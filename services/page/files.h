#pragma once

#include <span>

#include "odeon/services/http/site.h"

namespace odeon {

// The page for browsers, as sdk/web/page builds it.
std::span<const HttpFile> PageFiles();

}  // namespace odeon
