add_python_tests()
mark_long(atlas_safety test_a_hundred_kills_change_no_bit)
mark_long(backdrop test_a_magnified_view_is_full test_fill_within)
mark_long(documents)
mark_long(field test_flips_with_arms_and_friction_are_those_of_the_motion
          test_threads_kernels_and_the_symmetry_change_nothing)
mark_long(input test_examples_in_the_help_work)
mark_long(orbit test_cascade)
mark_long(verdicts)
