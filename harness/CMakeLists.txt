find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/harness/(tests/|main.cc)")

# An OBJECT library, because nothing refers to a subject's or a command's file: each registers itself.
add_library(skipbench_harness OBJECT ${sources})
target_link_libraries(skipbench_harness PUBLIC
  skipbench::sorted_set skipbench_workloads benchmark::benchmark CLI11::CLI11
  nlohmann_json::nlohmann_json Threads::Threads)

# CLI11 is slow to compile, so the files that use it are compiled as one, and lightly optimised.
file(GLOB commands cli/*.cc)
set_target_properties(skipbench_harness PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${commands} PROPERTIES UNITY_GROUP commands)

add_executable(skipbench main.cc)
target_link_libraries(skipbench PRIVATE skipbench_harness)
set_target_properties(skipbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(SKIPBENCH_TESTS)
  skipbench_add_tests(harness_test skipbench_harness)
endif()
