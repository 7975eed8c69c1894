set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# -O3 takes longer to compile, and pays only where games are played. Those stages ask for it.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(PLAYPROOF_FULL_SPEED $<$<CONFIG:Release>:-O3>)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Without fused multiply-adds, figures and page geometry are the same on every processor.
add_compile_options(-ffp-contract=off)

if(PLAYPROOF_SANITIZE)
  # Instrumented code is slow to optimise.
  set(CMAKE_CXX_FLAGS_RELEASE "-Og")
  unset(PLAYPROOF_FULL_SPEED)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined -g1)
  add_link_options(-fsanitize=address,undefined)
endif()

# Structs are filled by naming only the members that matter. GCC 12 raises -Wrestrict on correct
# std::string code (its bug 105329).
set(PLAYPROOF_WARNINGS -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual
    -Wimplicit-fallthrough -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<BOOL:${PLAYPROOF_WERROR}>:-Werror>)
# Later ones take the unused alternatives of a std::variant for uninitialised.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  list(APPEND PLAYPROOF_WARNINGS -Wno-maybe-uninitialized)
endif()
# Clang reports a call inside GCC 12's own std::stable_sort. GCC still reports any of ours.
list(APPEND PLAYPROOF_WARNINGS $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
