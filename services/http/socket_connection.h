#pragma once

#include <chrono>

#include "odeon/services/http/answers.h"
#include "odeon/services/http/site.h"
#include "odeon/services/http/wire.h"

namespace odeon {

// Makes a WebSocket of the connection, which then keeps itself until it closes. One that is silent
// for half of `timeout` is pinged, and closed after the other half.
void ServeSocket(Wire wire, const HttpRequest& upgrade, const Site& site, const Post& post,
                 std::chrono::milliseconds timeout);

}  // namespace odeon
