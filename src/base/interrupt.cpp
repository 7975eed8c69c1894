#include "base/interrupt.hpp"

#include "base/output_files.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace playproof {
namespace {

std::atomic<int> graceful_scopes = 0;
std::atomic<bool> stop_was_requested = false;
std::atomic<int> fatal_signal = 0;
sem_t fatal_signal_arrived;

void on_signal(int number) {
    if (graceful_scopes > 0 && !stop_was_requested.exchange(true)) return;
    fatal_signal = number;
    sem_post(&fatal_signal_arrived);
}

// Runs on a thread of its own, because a signal handler may not take locks.
void clean_up_and_die() {
    while (sem_wait(&fatal_signal_arrived) != 0) {}
    abandon_output_files();
    std::signal(fatal_signal, SIG_DFL);
    std::raise(fatal_signal);
}

} // namespace

void handle_interrupts() {
    sem_init(&fatal_signal_arrived, 0, 0);
    std::thread(clean_up_and_die).detach();
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, on_signal);
    // Under nohup a hang-up is ignored, and must stay so.
    if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    // A file past the size limit then fails like a full disk, with a message.
    std::signal(SIGXFSZ, SIG_IGN);
}

GracefulStop::GracefulStop() { ++graceful_scopes; }

GracefulStop::~GracefulStop() { --graceful_scopes; }

bool stop_requested() { return stop_was_requested; }

} // namespace playproof
