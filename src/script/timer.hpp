#pragma once

namespace playproof::script {

class Sandbox;

constexpr int ticks_per_second = 100;

/// Sends this thread's processor time to the sandbox's `tick`, or to none. Returns the one before.
/// A timer costs nothing between ticks, whereas counting instructions slows every one.
Sandbox* watch(Sandbox* sandbox);

} // namespace playproof::script
