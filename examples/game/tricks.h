#pragma once

#include <odeon/game.h>

odeon::GameDefinition Tricks();
