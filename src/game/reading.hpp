#pragma once

#include "base/place.hpp"

namespace playproof {

/// How a table was read: what was decided about it, and the settings that would say so.
struct Reading {
    fs::path file;
};

} // namespace playproof
