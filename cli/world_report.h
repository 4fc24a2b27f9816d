#pragma once

// Worlds, as every command tells of them.

#include <functional>
#include <string>

#include "odeon/cli/output.h"
#include "odeon/cli/usage.h"
#include "odeon/v1/worlds.pb.h"

namespace odeon::cli {

Json WorldJson(const v1::StoredWorld& world);
// "155 levels, orthogonal, up to 30 by 17"
std::string OutlineText(const v1::WorldOutline& outline);
// One result.
void PrintWorld(const v1::StoredWorld& world, Output& output);
std::string_view ShapeOf(const v1::WorldOutline& outline);

// Tells how long work is going. It borrows the output.
std::function<void(const v1::WorldProgress&)> ProgressOfWorld(Output& output);

// --name. It borrows `stem`.
Parameter StemFlag(std::string& stem, std::string help);

}  // namespace odeon::cli
