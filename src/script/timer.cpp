#include "script/timer.hpp"

#include "script/sandbox.hpp"

namespace playproof::script {
namespace {

thread_local Sandbox* volatile watched = nullptr;
thread_local bool timer_started = false;

void pass_on_ticks(int ticks) {
    if (Sandbox* sandbox = watched) sandbox->tick(ticks);
}

} // namespace

Sandbox* watch(Sandbox* sandbox) {
    if (!timer_started) {
        platform::start_thread_ticks(pass_on_ticks);
        timer_started = true;
    }
    Sandbox* before = watched;
    watched = sandbox;
    return before;
}

} // namespace playproof::script
