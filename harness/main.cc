#include "harness/cli/command.h"
#include "harness/sampling/protocol.h"
#include "harness/sampling/sample_process.h"

int main(int argc, char** argv) {
  if (argc == 3 && argv[1] == skipbench::kSampleFlag) skipbench::run_sample_process(argv[2]);
  return skipbench::dispatch(argc, argv);
}
