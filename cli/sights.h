#pragma once

// What the commands that show a match have in common.

#include <string>

#include "odeon/cli/usage.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::cli {

// "dealt to=1 card=K", from the plain encoding.
std::string EventText(const v1::Event& event);

// The flag --as. It borrows `who`, and sets it to a seat, Viewer::kPublic or Viewer::kReferee.
Parameter ViewerFlag(int& who);

// Makes that the viewer of a replay.
void SetViewer(int who, v1::GetReplayRequest& request);

}  // namespace odeon::cli
