#pragma once

#include "base/platform.hpp"

namespace playproof::script {

class Sandbox;

using platform::ticks_per_second;

/// Sends this thread's processor time to the sandbox's `tick`, or to none. Returns the one before.
/// A timer costs nothing between ticks, whereas counting instructions slows every one.
Sandbox* watch(Sandbox* sandbox);

} // namespace playproof::script
