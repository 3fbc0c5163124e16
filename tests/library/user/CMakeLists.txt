# A user who has flags of their own, and a header named like one of ours.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)

find_package(egoscope 0.0 QUIET)
if(egoscope_FOUND)
    message(FATAL_ERROR "another minor version was accepted")
endif()
find_package(egoscope REQUIRED)

file(WRITE ${PROJECT_BINARY_DIR}/own/planner/Planner.h "#error this is the user's header\n")
include_directories(${PROJECT_BINARY_DIR}/own)

# Each header compiles by itself, given only its own layer.
get_target_property(root egoscope::model INTERFACE_INCLUDE_DIRECTORIES)
foreach(layer model checker planner)
    file(GLOB_RECURSE headers RELATIVE ${root} ${root}/egoscope/${layer}/*.h)
    add_library(${layer}_headers OBJECT)
    target_link_libraries(${layer}_headers PRIVATE egoscope::${layer})
    foreach(header IN LISTS headers)
        file(WRITE ${PROJECT_BINARY_DIR}/${header}.cpp "#include <${header}>\n")
        target_sources(${layer}_headers PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
    endforeach()
endforeach()

# A vector's cross product with itself is zero, unless a fused multiply-add rounds only one of its two products.
file(WRITE ${PROJECT_BINARY_DIR}/Rounding.cpp [[
#include <egoscope/model/geometry/Point.h>
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error fast math reaches the inline functions
#endif
volatile double x = 0.1, y = 0.7;
int main() { return egoscope::cross({x, y}, {x, y}) != 0; }
]])
add_executable(rounding ${PROJECT_BINARY_DIR}/Rounding.cpp)
target_compile_options(rounding PRIVATE -O2 -march=native -ffast-math)
target_link_libraries(rounding PRIVATE egoscope::model)
