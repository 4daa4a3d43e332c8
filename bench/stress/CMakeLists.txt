add_executable(graze-stress main.c options.c)
graze_configure(graze-stress)
target_link_libraries(graze-stress PRIVATE graze_model)

if(GRAZE_BUILD_TESTS)
  add_test(NAME stress_every_scene COMMAND graze-stress --bodies 100 --frames 40)
  add_test(NAME stress_few_bodies COMMAND graze-stress --bodies 6 --frames 400 --seed 2)
  add_test(NAME stress_other_options
    COMMAND graze-stress --bodies 60 --frames 40 --seed 3 --backend scalar --cell-size 3 --no-events --skip-touching)
  # Runs that reach rare cases.
  add_test(NAME stress_one_way_ramp COMMAND graze-stress --scene lattice --seed 107 --bodies 40 --frames 143)
  add_test(NAME stress_pinned_point COMMAND graze-stress --scene line --seed 206 --bodies 30 --frames 300)
  add_test(NAME stress_trapping_ride COMMAND graze-stress --scene level --seed 5031 --bodies 30 --frames 165)
  add_test(NAME stress_passed_one_way_piece COMMAND graze-stress --scene crowds --seed 20199 --bodies 12 --frames 193)
  add_test(NAME stress_segment_pushed_onto_a_seam COMMAND graze-stress --scene lattice --seed 21 --bodies 30 --frames 9)
  add_test(NAME stress_far_exit_of_a_compound COMMAND graze-stress --scene sizes --seed 1003 --bodies 60 --frames 35)
  add_test(NAME stress_names_a_bad_flag COMMAND graze-stress --bodies many)
  set_tests_properties(stress_names_a_bad_flag PROPERTIES PASS_REGULAR_EXPRESSION "--bodies needs a whole number")
endif()
