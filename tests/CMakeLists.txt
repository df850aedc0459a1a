skip_optimisation_if_sanitized()

# Makes each test-*.c of the calling folder a GLib test program, named <folder>/<topic>. The folder's
# other sources are shared by all of them.
function(add_c_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB programs CONFIGURE_DEPENDS test-*.c)
  file(GLOB shared CONFIGURE_DEPENDS *.c)
  list(FILTER shared EXCLUDE REGEX "/test-[^/]*$")
  if(shared)
    add_library(test-${folder}-shared OBJECT ${shared})
    target_link_libraries(test-${folder}-shared PRIVATE PkgConfig::GLIB ${ARGN})
    set(shared $<TARGET_OBJECTS:test-${folder}-shared>)
  endif()
  foreach(source ${programs})
    string(REGEX REPLACE ".*/test-(.*)\\.c" "\\1" topic ${source})
    set(program test-${folder}-${topic})
    add_executable(${program} ${source} ${shared})
    target_link_libraries(${program} PRIVATE PkgConfig::GLIB ${ARGN})
    add_test(NAME ${folder}/${topic} COMMAND ${program} $<TARGET_PROPERTY:${program},SKIP_OPTIONS>
             COMMAND_EXPAND_LISTS)
    set_tests_properties(${folder}/${topic} PROPERTIES LABELS ${folder} TIMEOUT 900
      ENVIRONMENT "G_TEST_SRCDIR=${PROJECT_SOURCE_DIR}/tests")
  endforeach()
endfunction()

# Brings C tests of the calling folder, named by their topics, under ThreadSanitizer. It cannot see
# into GLib's slice allocator.
add_custom_target(threaded-tests)
function(mark_threaded)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  foreach(topic ${ARGN})
    add_dependencies(threaded-tests test-${folder}-${topic})
    set_property(TEST ${folder}/${topic} APPEND PROPERTY LABELS threaded)
    set_property(TEST ${folder}/${topic} APPEND PROPERTY ENVIRONMENT G_SLICE=always-malloc)
  endforeach()
endfunction()

# The distribution's own Python is the one that has its NumPy and AT-SPI packages.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)

# Makes each test_*.py of the calling folder a test, run through the given wrapper command, if any.
function(add_python_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script ${scripts})
    string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" topic ${script})
    add_test(NAME ${folder}/${topic} COMMAND ${ARGN} ${SYSTEM_PYTHON} -B ${script})
    set_tests_properties(${folder}/${topic} PROPERTIES LABELS ${folder} TIMEOUT 900
      ENVIRONMENT "PENDULUM_BUILD_DIR=${PROJECT_BINARY_DIR};PENDULUM_SANITIZE=${PENDULUM_SANITIZE}")
  endforeach()
endfunction()

# Labels a test of the calling folder `long`, which .ci/run runs optimised and not under the
# sanitizers. Given some of its cases, it moves those alone to a test <topic>-long.
function(mark_long topic)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(name ${folder}/${topic})
  if(ARGC EQUAL 1)
    set_property(TEST ${name} APPEND PROPERTY LABELS long)
    return()
  endif()
  get_property(environment TEST ${name} PROPERTY ENVIRONMENT)
  if(TARGET test-${folder}-${topic})
    list(TRANSFORM ARGN PREPEND "-s;" OUTPUT_VARIABLE skipped)
    list(TRANSFORM ARGN PREPEND "-p;" OUTPUT_VARIABLE chosen)
    set_property(TARGET test-${folder}-${topic} PROPERTY SKIP_OPTIONS ${skipped})
    add_test(NAME ${name}-long COMMAND test-${folder}-${topic} ${chosen})
  else()
    list(JOIN ARGN " " skipped)
    list(TRANSFORM ARGN PREPEND "-k;" OUTPUT_VARIABLE chosen)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT "PENDULUM_SKIPPED_CASES=${skipped}")
    add_test(NAME ${name}-long
             COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py ${chosen})
  endif()
  set_tests_properties(${name}-long PROPERTIES LABELS "${folder};long" TIMEOUT 900
                       ENVIRONMENT "${environment}")
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT PENDULUM_PROGRAMS)
  list(FILTER folders INCLUDE REGEX "/(core|analysis)/CMakeLists.txt$")
endif()
foreach(list ${folders})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
