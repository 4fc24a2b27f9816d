#include <odeon/main.h>

int main(int argc, char** argv) { return odeon::Main(argc, argv); }
