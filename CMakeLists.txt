cmake_minimum_required(VERSION 3.21)
project(skipbench VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Skip lists measured against std::map and absl::btree_map")

# Inside another project, only the container library is configured.
option(SKIPBENCH_TOOL "Build the skipbench command" ${PROJECT_IS_TOP_LEVEL})
option(SKIPBENCH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SKIPBENCH_FUZZ "Add the libFuzzer targets; see the fuzz preset" OFF)

include(GNUInstallDirs)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/build_settings.cmake)
endif()
if(SKIPBENCH_TESTS)
  include(cmake/testing.cmake)
endif()
if(SKIPBENCH_FUZZ)
  include(cmake/fuzzing.cmake)
endif()

add_subdirectory(structures)
if(SKIPBENCH_TOOL)
  add_subdirectory(workloads)
  add_subdirectory(harness)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
