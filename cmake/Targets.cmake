# Gives a target the project's language level, warnings and include root.
function(egoscope_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    # Fused multiply-adds round differently, and could flip a borderline verdict between machines.
    target_compile_options(${target} PRIVATE
        -ffp-contract=off -fno-semantic-interposition
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
    # g++ 12 warns falsely about std::string concatenation (GCC bug 105329).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

# egoscope_add_layer(model SOURCE...) defines the library egoscope::model.
function(egoscope_add_layer name)
    add_library(egoscope_${name} STATIC ${ARGN})
    add_library(egoscope::${name} ALIAS egoscope_${name})
    egoscope_configure(egoscope_${name})
endfunction()

# A program in build/bin, where the command line and the window find each other.
function(egoscope_add_program name)
    add_executable(${name} ${ARGN})
    egoscope_configure(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# Links libraries that are only headers, which users of the installed package then need not have.
function(egoscope_use_headers target)
    foreach(library IN LISTS ARGN)
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${library}>)
    endforeach()
endfunction()
