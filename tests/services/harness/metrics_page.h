#pragma once

#include <map>
#include <string>

namespace odeon::harness {

// The value of each series, under its name and labels as the page spells them.
using Samples = std::map<std::string, double>;

// Gets /metrics from a listener at 127.0.0.1:PORT. Throws unless that succeeds.
Samples Scrape(const std::string& http_address);

}  // namespace odeon::harness
