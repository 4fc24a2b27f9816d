#pragma once

#include <string>

#include "odeon/engine/view.h"

namespace odeon {

// A view as lines of text: boards and terrain as grids, and every other visible value by name. A
// value that is hidden shows as "?". A kind with the metadata "bookkeeping" is left out.
std::string Draw(const View& view);

// "bet player=first"
std::string EventText(const Schema& schema, const Event& event);

// The value of an event's field. A pooled being goes by its id, as "#7".
std::string EventFieldText(const Schema& schema, const DomainSchema& domain, int32_t value);

}  // namespace odeon
