# The CMake package of the layers that use no Qt. Its install component is "library".
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The public headers as they are installed.
set(EGOSCOPE_PUBLIC_INCLUDE ${PROJECT_BINARY_DIR}/include)

# egoscope_install_layer(model HEADER...) exports egoscope::model. Its headers may include only the standard library
# and each other.
function(egoscope_install_layer name)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PublishHeader.cmake)
    set(copies)
    foreach(header IN LISTS ARGN)
        set(source ${CMAKE_CURRENT_SOURCE_DIR}/${header})
        set(copy ${EGOSCOPE_PUBLIC_INCLUDE}/egoscope/${name}/${header})
        add_custom_command(OUTPUT ${copy}
            COMMAND ${CMAKE_COMMAND} -DFROM=${source} -DTO=${copy} -P ${script}
            DEPENDS ${source} ${script}
            VERBATIM)
        list(APPEND copies ${copy})
    endforeach()
    add_custom_target(egoscope_${name}_headers DEPENDS ${copies})
    add_dependencies(egoscope_${name} egoscope_${name}_headers)

    # The linker keeps one copy of each inline function, and it may be the user's. So that copy must round as ours does.
    target_compile_options(egoscope_${name} INTERFACE
        "$<INSTALL_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:SHELL:-fno-fast-math -ffp-contract=off>>")

    set_target_properties(egoscope_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS egoscope_${name} EXPORT egoscope
        ARCHIVE COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    foreach(header IN LISTS ARGN)
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${EGOSCOPE_PUBLIC_INCLUDE}/egoscope/${name}/${header}
            DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/egoscope/${name}/${folder} COMPONENT library)
    endforeach()
endfunction()

function(egoscope_install_package)
    set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/egoscope)
    set(version ${PROJECT_BINARY_DIR}/package/egoscopeConfigVersion.cmake)
    write_basic_package_version_file(${version} COMPATIBILITY SameMinorVersion)
    install(EXPORT egoscope NAMESPACE egoscope:: FILE egoscopeTargets.cmake DESTINATION ${folder} COMPONENT library)
    install(FILES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/egoscopeConfig.cmake ${version}
        DESTINATION ${folder} COMPONENT library)
endfunction()
