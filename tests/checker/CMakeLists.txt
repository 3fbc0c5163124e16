add_subdirectory(findings)
add_subdirectory(measures)
add_subdirectory(cost)
add_subdirectory(lint)
