enable_testing()
find_package(GTest REQUIRED)

# Builds every tests/*_test.cc of the calling folder into one program.
function(skipbench_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS tests/*_test.cc)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE GTest::gtest_main ${ARGN})
  target_compile_options(${name} PRIVATE -O1)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()
