file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(core STATIC ${sources})
target_include_directories(core PUBLIC ${PROJECT_SOURCE_DIR}/include)
# For the other layers, but not for other programs.
target_include_directories(core PUBLIC internal)
target_link_libraries(core PUBLIC m)

# Compiles the kernel for one instruction set, with the long series and with the short one.
function(add_kernels set arch)
  set(draft 0)
  foreach(series exact draft)
    set(kernel kernel_${set}_${series})
    add_library(${kernel} OBJECT kernel/kernel.c)
    target_include_directories(${kernel} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(${kernel} PRIVATE
      KERNEL_ARCH="arch-${arch}.h" KERNEL_DRAFT=${draft} KERNEL_NAME=${kernel})
    # Tracking variables through the unrolled loops takes longer than compiling them.
    target_compile_options(${kernel} PRIVATE -O2 -g1 ${ARGN})
    target_sources(core PRIVATE $<TARGET_OBJECTS:${kernel}>)
    set(draft 1)
  endforeach()
endfunction()

add_kernels(scalar scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(packed packed -mavx2 -mfma)
  add_kernels(avx2 avx2 -mavx2 -mfma)
  add_kernels(avx512 avx512 -mavx2 -mfma -mavx512f -mavx512dq)
endif()
