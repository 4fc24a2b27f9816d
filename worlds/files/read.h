#pragma once

#include <functional>
#include <string>

#include "odeon/worlds/outline.h"
#include "odeon/worlds/world.h"

namespace odeon {

// Gives the bytes of a file that is named by a path. Throws WorldError.
using FileSource = std::function<std::string(const std::string& path)>;

// Reads a file in any format of docs/world-files.md, which it knows by the content.
//
// It opens nothing itself. `files` is asked for `path`, and then once for each tileset or template,
// by its path resolved against the folder of the file that names it and lexically normalised.
// Throws WorldError, with the file, the line and the cause, and also once it is cancelled.
Levels ReadWorldFile(const std::string& path, const FileSource& files,
                     const Cancelled& cancelled = {});

}  // namespace odeon
