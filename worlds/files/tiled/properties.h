#pragma once

#include <optional>
#include <string_view>

#include "odeon/worlds/files/document.h"

namespace odeon::world_files {

// Adds the custom properties of a map, layer, tile or object to those that it inherits, and
// settles them. A member of a class or a list is named "outer.inner".
void ReadProperties(const Document& document, Element owner, Reading& reading,
                    Properties& properties);
// The same of a JSON object that holds plain names and values.
void ReadMembers(Element object, const std::string& prefix, Reading& reading,
                 Properties& properties);

// Its "type", or its "class" as Tiled 1.9 has it.
std::string_view TypeOf(Element element);

// Whether something is a wall, by its properties or else by the words in its name or type.
// Nothing if they do not say.
std::optional<bool> Blocks(const Properties& properties, std::string_view name);

}  // namespace odeon::world_files
