# Terms of the planner's C++ core. A weight of 0 turns its term off.
cost_weights:
  prediction: 200.0  # the chance of a collision: all that keeps the ego clear of traffic faster than 2 m/s
  distance_to_reference_path: 3.0
  velocity_offset: 1.0
  longitudinal_jerk: 1.0
  lateral_jerk: 1.0
  acceleration: 0.0
  jerk: 0.0
  distance_to_obstacles: 0.0
