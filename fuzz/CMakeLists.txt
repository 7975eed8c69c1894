# Each NAME_fuzzer.cpp is a libFuzzer target, which fuzz/run builds and runs. An ordinary test
# build only compiles them, so that they keep up with the code.
function(playproof_fuzzer name stage)
  if(PLAYPROOF_FUZZ)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
  endif()
  set_target_properties(${name}_fuzzer PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${name}_fuzzer PRIVATE playproof_${stage})
endfunction()

playproof_fuzzer(text_table spreadsheet)
playproof_fuzzer(worksheet  spreadsheet)
playproof_fuzzer(list spreadsheet)
playproof_fuzzer(card_text layout)
playproof_fuzzer(length layout)
playproof_fuzzer(replay playtest)
