# The layers' checks must be able to fail. Each case builds the project in layers/ in another way.
function(layers_test name upper_links upper_includes expected)
  add_test(NAME layers.${name}
           COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/layers
                   ${CMAKE_CURRENT_BINARY_DIR}/${name} --build-generator ${CMAKE_GENERATOR}
                   --build-options "-DLINKS=${upper_links}" -DHEADER=${upper_includes}
                   --test-command ${CMAKE_COMMAND} -E echo "it builds")
  set_tests_properties(layers.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

layers_test(AHeaderOfALinkedFolderIsFound "PRIVATE Tiaojia::lower" lower "it builds")
layers_test(AHeaderOfAPrivateLinkIsNot "PRIVATE Tiaojia::middle" lower "lower.hpp.*(No such|not found)")
layers_test(ALaterFolderIsRefused "PRIVATE Tiaojia::later" lower "upper cannot link later")
layers_test(NeverSeesThroughOthers "PRIVATE Tiaojia::middle NEVER lower" lower "must never link lower")
