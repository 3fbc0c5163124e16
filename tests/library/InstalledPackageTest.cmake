# Installs the package, moves it, and builds and runs two projects that know only its new place.
cmake_minimum_required(VERSION 3.25)

function(run)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output ERROR_VARIABLE errors RESULT_VARIABLE result)
    if(NOT result EQUAL 0)
        message(FATAL_ERROR "${ARGN} gave ${result}:\n${output}${errors}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect what actual expected)
    if(NOT actual STREQUAL expected)
        message(FATAL_ERROR "${what} is\n${actual}\nand not\n${expected}")
    endif()
endfunction()

function(expect_in_trace expected)
    string(JSON actual GET "${trace}" ${ARGN})
    expect("the trace's ${ARGN}" "${actual}" "${expected}")
endfunction()

function(refuse_lines pattern)
    foreach(path IN LISTS ARGN)
        file(STRINGS ${path} lines REGEX "${pattern}")
        expect("what matches ${pattern} in ${path}" "${lines}" "")
    endforeach()
endfunction()

# A user need not have what only our sources include.
function(build project folder)
    set(absent Boost Eigen3 hwy nlohmann_json Qt6)
    list(TRANSFORM absent REPLACE ".+" "-DCMAKE_DISABLE_FIND_PACKAGE_\\0=ON")
    run(${CMAKE_COMMAND} -S ${project} -B ${folder} -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${prefix} ${absent}
        -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
    run(${CMAKE_COMMAND} --build ${folder} --parallel 2)
endfunction()

set(prefix "${WORK}/moved prefix")
file(REMOVE_RECURSE ${WORK})
run(${CMAKE_COMMAND} --install ${BUILD} --component library --prefix ${WORK}/installed)
file(RENAME ${WORK}/installed ${prefix})

# A compiler would find other libraries' headers on this machine, so look for them by name.
file(GLOB_RECURSE headers ${prefix}/include/*)
refuse_lines("#include <(Q|[^>]*[./])" ${headers})
file(GLOB_RECURSE package ${prefix}/*.cmake)
refuse_lines("[\";:]-W[a-z]" ${package})
foreach(path IN LISTS package)
    file(READ ${path} text)
    string(FIND "${text}" ${SOURCE} place)
    expect("the place of the source folder in ${path}" ${place} -1)
endforeach()

build(${SOURCE}/examples/library ${WORK}/example)
set(scenario ${SOURCE}/resources/demo/cut-in.xml)
run(${WORK}/example/tiny-planner ${scenario} ${WORK}/run)
expect("the example's output" "${output}" [[
[PASS] solved_all_problems
[PASS] goal_reached
[PASS] starts_at_correct_state
[PASS] obstacle_collision
[PASS] boundary_collision
[PASS] ego_collision
[PASS] solution_feasible
]])

file(GLOB written RELATIVE ${WORK}/run ${WORK}/run/*)
expect("what the example wrote" "${written}" "planner_solution.planning-trace.json;planner_solution.xml")
file(READ ${WORK}/run/planner_solution.planning-trace.json trace)
file(SHA256 ${scenario} hash)
expect_in_trace(sha256:${hash} scenarioFingerprint)
file(SHA256 ${WORK}/run/planner_solution.xml hash)
expect_in_trace(sha256:${hash} solutionFingerprint)
expect_in_trace(tiny-planner producer name)
expect_in_trace("BMW 320i" tracks 0 vehicle type)
file(STRINGS ${WORK}/run/planner_solution.xml states REGEX "<ksState>")
list(POP_BACK states)
list(LENGTH states steps)
string(JSON plans LENGTH "${trace}" tracks 0 plans)
expect("the number of plans" ${plans} ${steps})

build(${CMAKE_CURRENT_LIST_DIR}/user ${WORK}/user)
run(${WORK}/user/rounding)
file(REMOVE_RECURSE ${WORK})
