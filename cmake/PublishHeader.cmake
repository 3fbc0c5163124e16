# Copies the header FROM to TO with egoscope/ before its includes, so that a user's own planner/Planner.h cannot be
# taken for ours.
file(READ ${FROM} text)
string(REPLACE "#include \"" "#include \"egoscope/" text "${text}")
file(WRITE ${TO} "${text}")
