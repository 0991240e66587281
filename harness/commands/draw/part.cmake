# The files that `draw` writes into a page or a picture are compiled in, as string literals.
foreach(name page.html page.css page.js picture.css)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} text)
  file(CONFIGURE OUTPUT draw/draw_${name}.inc CONTENT "R\"file(@text@)file\"" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${name})
endforeach()
target_include_directories(skipbench_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/draw)
