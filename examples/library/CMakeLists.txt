cmake_minimum_required(VERSION 3.25)
project(tiny-planner LANGUAGES CXX)

find_package(egoscope 0.1 REQUIRED)

add_executable(tiny-planner TinyPlanner.cpp)
target_link_libraries(tiny-planner PRIVATE egoscope::planner)
