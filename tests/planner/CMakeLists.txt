egoscope_add_test(LaneFollowingTest egoscope::planner)
