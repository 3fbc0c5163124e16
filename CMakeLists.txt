cmake_minimum_required(VERSION 3.25)
project(egoscope VERSION 0.1.0 DESCRIPTION "Run, check and debug CommonRoad motion planners" LANGUAGES CXX)

include(CTest)
include(cmake/Targets.cmake)
include(cmake/Package.cmake)

find_package(Boost 1.74 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(Eigen3 3.4 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(GEOS 3.11 REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(pugixml 1.13 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Svg Widgets)
find_package(simdjson 3 REQUIRED)
find_package(yaml-cpp 0.7 REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif>=0.3)

# Each layer includes only the layers above it in this list.
add_subdirectory(model)
add_subdirectory(checker)
add_subdirectory(planner)
add_subdirectory(app)
add_subdirectory(ui)

egoscope_install_package()

if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
