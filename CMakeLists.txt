cmake_minimum_required(VERSION 3.20)
project(double-pendulum VERSION 1.1.0 LANGUAGES C
        DESCRIPTION "A desktop laboratory for the double pendulum")

option(PENDULUM_PROGRAMS "Build the programs, and not the library alone" ON)
option(PENDULUM_WINDOW "Build the window, if GTK 4 and libadwaita are present" ON)
option(PENDULUM_TESTS "Build the tests" ON)
option(PENDULUM_WERROR "Treat warnings as errors" OFF)
set(PENDULUM_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
set(PENDULUM_KERNELS_FROM "" CACHE PATH "A built tree whose kernels serve this one too")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Assertions stay on in every build.
foreach(type RELEASE RELWITHDEBINFO MINSIZEREL)
  string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_${type} "${CMAKE_C_FLAGS_${type}}")
endforeach()
# Contraction would let the compiler, not the source, decide the last bit of a result.
add_compile_options(-Wall -Wextra -Wshadow -Wno-unused-parameter -Wno-missing-field-initializers
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72)
if(PENDULUM_WERROR)
  add_compile_options(-Werror)
endif()
if(PENDULUM_SANITIZE)
  add_compile_options(-fsanitize=${PENDULUM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PENDULUM_SANITIZE})
endif()

include(GNUInstallDirs)
if(PENDULUM_PROGRAMS OR PENDULUM_TESTS)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
endif()

# A layer is a library of every source under its folder. It links the layers that it names, and an
# include against the architecture fails the build.
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS src/*.[ch])
add_custom_command(OUTPUT includes-checked DEPENDS ${all_sources} scripts/check-includes
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-includes
  COMMAND ${CMAKE_COMMAND} -E touch includes-checked COMMENT "Checking includes")
add_custom_target(check-includes ALL DEPENDS includes-checked)
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# For a folder whose code does not compute. Under a sanitizer, optimising it takes longer than all
# its runs.
function(skip_optimisation_if_sanitized)
  if(PENDULUM_SANITIZE)
    add_compile_options(-O0)
  endif()
endfunction()

add_subdirectory(src/core)
include(cmake/library.cmake)

if(PENDULUM_PROGRAMS)
  enable_language(CXX) # for src/base/number-format.cpp alone
  find_package(Threads REQUIRED)
  pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0)
  pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo pangocairo)
  pkg_check_modules(FMT REQUIRED fmt>=8)
  pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
  pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
  pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
  foreach(layer base engine plot store tasks cli)
    add_subdirectory(src/${layer})
  endforeach()

  if(PENDULUM_WINDOW)
    include(cmake/find-gtk.cmake)
    if(GTK_FOUND)
      set(APP_ID org.doublependulum.Explorer)
      pkg_get_variable(COMPILE_SCHEMAS gio-2.0 glib_compile_schemas)
      find_program(MSGFMT msgfmt REQUIRED)
      add_subdirectory(src/app)
      add_subdirectory(po)
    endif()
  endif()
  add_subdirectory(data)
endif()

install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
include(cmake/package.cmake)

if(PENDULUM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
