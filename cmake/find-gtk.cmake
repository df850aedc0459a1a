# Sets GTK_FOUND, or says what is missing or too old. That is an error only for a caller who passes
# -DPENDULUM_REQUIRE_WINDOW=ON, and only in that call.
set(modules gtk4>=4.8 libadwaita-1>=1.2 epoxy>=1.4 graphene-1.0>=1.10)
set(level WARNING)
if(PENDULUM_REQUIRE_WINDOW)
  set(level FATAL_ERROR)
endif()
unset(PENDULUM_REQUIRE_WINDOW CACHE)

pkg_check_modules(GTK QUIET IMPORTED_TARGET ${modules})
if(GTK_FOUND)
  return()
endif()

set(causes "")
foreach(module ${modules})
  string(REGEX MATCH "(.*)>=(.*)" module ${module})
  set(name ${CMAKE_MATCH_1})
  set(needed ${CMAKE_MATCH_2})
  execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --modversion ${name}
                  OUTPUT_VARIABLE present OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT present)
    string(APPEND causes " ${name} is missing.\n")
  elseif(present VERSION_LESS needed)
    string(APPEND causes " ${name} is too old: this system has ${present}, and it takes ${needed}.\n")
  endif()
endforeach()
message(${level} "The window cannot be built:\n${causes}"
  "The oldest systems that will do are Debian 12, Ubuntu 22.10 (24.04 among its long-term "
  "releases) and Fedora 37. The command line needs no GTK:\n scripts/build build -- pendulum")
