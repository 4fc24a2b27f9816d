#pragma once

// The compact encoding of views and events.

#include "odeon/engine/view.h"
#include "odeon/v1/view.pb.h"

namespace odeon {

void WriteCompact(const ViewChange& change, v1::ViewChange& message);
// Replaces `change`.
void ReadCompact(const v1::ViewChange& message, ViewChange& change);

void WriteCompact(const Event& event, v1::Event& message);
Event ReadCompact(const v1::Event& message);

}  // namespace odeon
