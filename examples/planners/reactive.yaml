# The planner's cost function has one weight that can be set; its other factors are constants in its code.
cost_weights:
  acceleration: 5.0
