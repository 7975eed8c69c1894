#include "base/late_library.hpp"

#include "base/diagnostic.hpp"
#include "support/support.hpp"

#include <glib.h>

using namespace playproof;

namespace {

struct LateGlib : LateLibrary {
    using LateLibrary::LateLibrary;
    PLAYPROOF_LATE_FUNCTION(g_ascii_toupper);
};

} // namespace

TEST_CASE("a late library's functions are called by their own names") {
    CHECK(LateGlib("libglib-2.0.so.0").g_ascii_toupper('a') == 'A');
}

TEST_CASE("a library that is missing, or lacks a function, is named") {
    for (const std::string file : {"libplayproof-absent.so.1", "libm.so.6"}) {
        const std::string start = "the library " + file + " cannot be loaded";
        CHECK_THROWS_WITH_AS(LateGlib(file.c_str()), doctest::Contains(start.c_str()), Failure);
    }
}
