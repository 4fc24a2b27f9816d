#pragma once

#include "odeon/engine/schema.h"
#include "odeon/v1/game.pb.h"

namespace odeon {

void Write(const Schema& schema, v1::Game& message);
Schema Read(const v1::Game& message);

void Write(const WorldOutline& outline, v1::WorldOutline& message);
WorldOutline Read(const v1::WorldOutline& message);
void Write(const Metadata& metadata, v1::Metadata& message);
Metadata Read(const v1::Metadata& message);

}  // namespace odeon
