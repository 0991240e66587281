# Compiler settings for our own builds. Every structure is compiled with the same flags.

option(SKIPBENCH_NATIVE "Use every instruction that this machine's processor has" OFF)
set(SKIPBENCH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Without contraction, a seed gives the same workload on processors with and without FMA.
add_compile_options(-ffp-contract=off)
# Otherwise a short loop's speed depends on where the linker puts it, by 10% or more.
add_compile_options(-falign-functions=64 -falign-loops=32)
# g++ sees array overruns in absl::btree_map that are not there.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-array-bounds)
if(SKIPBENCH_NATIVE AND NOT CMAKE_CROSSCOMPILING)
  add_compile_options(-march=native)
endif()
if(SKIPBENCH_SANITIZE)
  add_compile_options(-fsanitize=${SKIPBENCH_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SKIPBENCH_SANITIZE})
endif()
# Every sample is a new process, which loads each library that the program names.
add_link_options(LINKER:--as-needed)

# Most of a small file's compile time goes on the headers that its neighbours include too, so each
# folder is compiled as one file, with its subfolders. CMake leaves out the files that have options
# of their own.
function(skipbench_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path)
    cmake_path(GET path PARENT_PATH folder)
    string(REGEX REPLACE "/.*" "" folder "${folder}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "in_${folder}")
  endforeach()
endfunction()
