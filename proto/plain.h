#pragma once

// The plain encoding of views and events.

#include "odeon/engine/view.h"
#include "odeon/v1/view.pb.h"

namespace odeon {

void WritePlain(const View& view, v1::View& message);
void WritePlain(const Schema& schema, const Event& event, v1::Event& message);

}  // namespace odeon
