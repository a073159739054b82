cmake_minimum_required(VERSION 3.21)
project(keypeg LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Threads REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

include(CheckCXXSourceCompiles)
include(CheckCXXSymbolExists)
check_cxx_source_compiles("
  using Vec = unsigned char __attribute__((vector_size(16)));
  int main() { Vec a{}; return (a < a + 1 ? a : a + 1)[0]; }" has_vector_types)
check_cxx_symbol_exists(__x86_64__ "" targets_x86)

option(KEYPEG_PLAIN_LOOPS "Use no vector types, as with a compiler that has none" OFF)
option(KEYPEG_NATIVE "Build the kernels once, for this processor alone, which is quicker" OFF)
set(KEYPEG_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(KEYPEG_SANITIZE)
  add_compile_options(-fsanitize=${KEYPEG_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_compile_definitions(KEYPEG_ASSERTIONS)  # See cpp/assert.hpp.
  add_link_options(-fsanitize=${KEYPEG_SANITIZE})
endif()
if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(hot_options /O2 /clang:-ffp-contract=off)
elseif(MSVC)
  message(WARNING "MSVC gets plain loops, which are far slower. For clang-cl: -Ccmake.args=-TClangCL")
  set(hot_options /O2)
  set(has_vector_types OFF)
else()
  set(hot_options -O3 -Wall -Wextra -ffp-contract=off)
endif()
# A sanitizer's build is used only once, so it is optimized little, which is far quicker to compile.
if(KEYPEG_SANITIZE)
  set(optimize_little -Og)
endif()
list(APPEND hot_options ${optimize_little})

# Every loop lives in this library, because nanobind compiles its module for size.
file(GLOB_RECURSE core_files CONFIGURE_DEPENDS cpp/*.cpp cpp/*.hpp)
list(FILTER core_files EXCLUDE REGEX "/cpp/audit/[^/]*$")
set(sources ${core_files})
list(FILTER sources EXCLUDE REGEX "/(bindings|dispatch|kernels)\\.cpp$|\\.hpp$")
add_library(hot STATIC ${sources})
target_compile_options(hot PRIVATE ${hot_options})
set_target_properties(hot PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)  # Parses headers once.
target_include_directories(hot PUBLIC cpp)
target_link_libraries(hot PUBLIC Threads::Threads)

# One copy of the kernels for each instruction set; dispatch.cpp chooses at run time. It is built
# apart, so that another choice of kernels leaves the rest of the library as it is.
add_library(dispatch OBJECT cpp/simd/dispatch.cpp)
target_include_directories(dispatch PRIVATE cpp)
target_compile_options(dispatch PRIVATE ${hot_options})
target_sources(hot PRIVATE $<TARGET_OBJECTS:dispatch>)

function(add_kernels name)
  add_library(${name} OBJECT cpp/simd/kernels.cpp)
  target_include_directories(${name} PRIVATE cpp)
  target_compile_definitions(${name} PRIVATE KEYPEG_KERNELS=${name})
  target_compile_options(${name} PRIVATE ${hot_options} ${ARGN} ${optimize_little})
  target_sources(hot PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

if(KEYPEG_PLAIN_LOOPS OR NOT has_vector_types)
  target_compile_definitions(dispatch PRIVATE KEYPEG_PLAIN_LOOPS)
  add_kernels(plain -DKEYPEG_PLAIN_LOOPS)
elseif(KEYPEG_NATIVE)
  add_kernels(portable -march=native)
elseif(targets_x86)
  target_compile_definitions(dispatch PRIVATE KEYPEG_X86_BUILDS)
  add_kernels(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  add_kernels(ssse3 -mssse3)
  add_kernels(portable -O2 -DKEYPEG_PORTABLE)
else()
  add_kernels(portable)
endif()

nanobind_add_module(_core NB_STATIC cpp/bindings.cpp)
target_link_libraries(_core PRIVATE hot)
# Each file of nanobind would spend seconds on the same headers.
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(KEYPEG_SANITIZE)  # Neither of these holds a hot loop.
  target_compile_options(_core PRIVATE -O0)
  target_compile_options(nanobind-static PRIVATE -O0)
endif()

# Checkpoints and recheck records name the build that showed each bound by a digest of its source.
function(name_source target)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(all_source "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND all_source "${text}")
  endforeach()
  string(SHA256 digest "${all_source}")
  string(SUBSTRING ${digest} 0 12 digest)
  target_compile_definitions(${target} PRIVATE KEYPEG_SOURCE="${digest}")
endfunction()

name_source(_core ${core_files})
install(TARGETS _core LIBRARY DESTINATION keypeg)

# The audit's second solver is a module of its own, and shares no file with the core.
nanobind_add_module(_solver NB_STATIC NOMINSIZE cpp/audit/module.cpp)
target_compile_options(_solver PRIVATE ${hot_options})
# No vector is passed between functions that were built for different instructions.
target_compile_options(_solver PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
if(KEYPEG_PLAIN_LOOPS OR NOT has_vector_types)
  target_compile_definitions(_solver PRIVATE KEYPEG_PLAIN_LOOPS)
endif()
file(GLOB audit_files CONFIGURE_DEPENDS cpp/audit/*pp)
name_source(_solver ${audit_files})
install(TARGETS _solver LIBRARY DESTINATION keypeg/_audit)
