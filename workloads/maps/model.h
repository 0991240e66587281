#pragma once

#include <memory>

#include "workloads/stream.h"

namespace skipbench {

// The reference model for streams of MapOp.
std::unique_ptr<Model> make_map_model(bool text_keys);

}  // namespace skipbench
