#include "script/timer.hpp"

#include "script/sandbox.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <ctime>
#include <system_error>

namespace playproof::script {
namespace {

thread_local Sandbox* volatile watched = nullptr;
thread_local bool timer_started = false;

void on_tick(int /*signal*/, siginfo_t* info, void* /*context*/) {
    if (Sandbox* sandbox = watched) sandbox->tick(1 + info->si_overrun);
}

class ThreadTimer {
public:
    ThreadTimer() {
        struct sigaction action = {};
        action.sa_sigaction = on_tick;
        // The handler may jump out, which would leave the signal blocked without SA_NODEFER.
        action.sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER;
        sigaction(SIGVTALRM, &action, nullptr);
        sigset_t signals;
        sigemptyset(&signals);
        sigaddset(&signals, SIGVTALRM);
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);

        sigevent event = {};
        event.sigev_notify = SIGEV_THREAD_ID;
        event.sigev_signo = SIGVTALRM;
        event._sigev_un._tid = gettid();
        if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0) {
            throw std::system_error(errno, std::generic_category(), "no timer to bound scripts");
        }
        const timespec period = {0, 1'000'000'000 / ticks_per_second};
        const itimerspec repeating = {period, period};
        timer_settime(timer_, 0, &repeating, nullptr);
    }
    ThreadTimer(const ThreadTimer&) = delete;
    ThreadTimer& operator=(const ThreadTimer&) = delete;
    ~ThreadTimer() { timer_delete(timer_); }

private:
    timer_t timer_{};
};

} // namespace

Sandbox* watch(Sandbox* sandbox) {
    if (!timer_started) {
        thread_local const ThreadTimer timer;
        timer_started = true;
    }
    Sandbox* before = watched;
    watched = sandbox;
    return before;
}

} // namespace playproof::script
