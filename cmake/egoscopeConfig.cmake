# The libraries are static, so a user's program links what they use.
include(CMakeFindDependencyMacro)
find_dependency(fmt 9)
find_dependency(GEOS 3.11)
find_dependency(OpenSSL 3 COMPONENTS Crypto)
find_dependency(pugixml 1.13)
find_dependency(simdjson 3)

include(${CMAKE_CURRENT_LIST_DIR}/egoscopeTargets.cmake)
