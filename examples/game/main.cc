#include <odeon/main.h>

#include "tricks.h"

int main(int argc, char** argv) { return odeon::Main(argc, argv, {Tricks()}); }
