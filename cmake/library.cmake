# The core as a shared library for other programs. Ours link the same objects statically.
add_library(library SHARED $<TARGET_OBJECTS:core>)
get_target_property(kernels core SOURCES)
list(FILTER kernels INCLUDE REGEX kernel_[a-z0-9_]+[.>])
target_sources(library PRIVATE ${kernels})
set_target_properties(library PROPERTIES OUTPUT_NAME pendulum EXPORT_NAME pendulum
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINKER_LANGUAGE C)
target_link_libraries(library PRIVATE m)
# Drops the parts of the core that no public function reaches.
target_link_options(library PRIVATE LINKER:--gc-sections)

install(TARGETS library EXPORT Pendulum INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/pendulum TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Pendulum)
write_basic_package_version_file(PendulumConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT Pendulum NAMESPACE Pendulum:: FILE PendulumConfig.cmake
        DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/PendulumConfigVersion.cmake DESTINATION ${package_folder})

# Counted from the file's own place, so that the installation can be moved.
file(RELATIVE_PATH path_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/pendulum.pc.in pendulum.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pendulum.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
