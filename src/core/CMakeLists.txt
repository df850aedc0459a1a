# The same objects make the shared library, which exports only what include/ declares.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_options(-fno-semantic-interposition)

file(GLOB sources CONFIGURE_DEPENDS model/*.c methods/*.c analysis/*.c api/*.c)
add_library(core STATIC ${sources})
target_include_directories(core PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(core PUBLIC m)
# The table runs for most of a zoom, so it is optimised in every build, as the kernels are.
set_source_files_properties(analysis/return-table.c analysis/table-orbit.c
                            PROPERTIES COMPILE_OPTIONS -O2)

set(flags_packed -mavx2 -mfma)
set(flags_half -mavx2 -mfma)
set(flags_avx2 -mavx2 -mfma)
set(flags_avx512 -mavx2 -mfma -mavx512f -mavx512dq)

# Instrumented, the vector builds take minutes to compile and run many times slower. ASan and UBSan
# still see every line of the algorithm in the scalar builds, and the handling of lanes in one more.
set(instrumented "^(simple|spherical|scalar_.*|half_draft)$")
# clang-tidy checks a file once for each command that compiles it. These take every #if both ways.
set(linted "^(simple|spherical|scalar_.*exact|(packed_tangent|half|avx2|avx512|neon)_draft)$")

# Compiles a source of kernel/ for one instruction set, as the function kernel_<name>. Further
# arguments are its compile-time parameters.
function(add_kernel name source arch)
  set(kernel kernel_${name})
  set(options -O2)
  if(PENDULUM_SANITIZE MATCHES address AND name MATCHES ${instrumented})
    # Each inlined copy of a function would be instrumented anew.
    set(options -O1 -Dalways_inline=)
  elseif(PENDULUM_KERNELS_FROM)
    target_sources(core PRIVATE
      ${PENDULUM_KERNELS_FROM}/src/core/CMakeFiles/${kernel}.dir/kernel/${source}.o)
    return()
  elseif(PENDULUM_SANITIZE)
    list(APPEND options -fno-sanitize=all)
  endif()
  add_library(${kernel} OBJECT kernel/${source})
  target_include_directories(${kernel} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${kernel} PRIVATE
    KERNEL_ARCH="arch-${arch}.h" KERNEL_NAME=${kernel} ${ARGN})
  # Tracking variables through the unrolled loops takes longer than compiling them.
  target_compile_options(${kernel} PRIVATE ${options} -g1 ${flags_${arch}})
  target_sources(core PRIVATE $<TARGET_OBJECTS:${kernel}>)
  if(NOT name MATCHES ${linted})
    set_target_properties(${kernel} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

# With a long series, and with a short one.
function(add_kernel_pair name source arch)
  add_kernel(${name}_exact ${source} ${arch} ${ARGN})
  add_kernel(${name}_draft ${source} ${arch} KERNEL_DRAFT=1 ${ARGN})
endfunction()

add_kernel(simple one-lane.c scalar KERNEL_RODS=1 KERNEL_AXES=2)
add_kernel(spherical one-lane.c scalar KERNEL_RODS=2 KERNEL_AXES=3)
add_kernel_pair(scalar planar.c scalar)
add_kernel_pair(scalar_tangent planar.c scalar KERNEL_TANGENTS=2)
add_kernel_pair(scalar_damped planar.c scalar KERNEL_FRICTION=1)
add_kernel_pair(scalar_flips flips.c scalar)
add_kernel_pair(scalar_damped_flips flips.c scalar KERNEL_FRICTION=1)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  foreach(arch packed avx2)
    add_kernel_pair(${arch} planar.c ${arch})
    add_kernel_pair(${arch}_tangent planar.c ${arch} KERNEL_TANGENTS=2)
  endforeach()
  add_kernel_pair(avx2_damped planar.c avx2 KERNEL_FRICTION=1)
  add_kernel_pair(avx2_flips flips.c avx2)
  add_kernel_pair(avx2_damped_flips flips.c avx2 KERNEL_FRICTION=1)
  add_kernel_pair(half planar.c half)
  add_kernel_pair(avx512 planar.c avx512)
  add_kernel_pair(avx512_flips flips.c avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_kernel_pair(neon planar.c neon)
  add_kernel_pair(neon_tangent planar.c neon KERNEL_TANGENTS=2)
  add_kernel_pair(neon_damped planar.c neon KERNEL_FRICTION=1)
  add_kernel_pair(neon_flips flips.c neon)
  add_kernel_pair(neon_damped_flips flips.c neon KERNEL_FRICTION=1)
endif()
