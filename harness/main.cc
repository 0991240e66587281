#include "harness/cli/command.h"

int main(int argc, char** argv) { return skipbench::dispatch(argc, argv); }
