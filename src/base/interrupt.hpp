#pragma once

namespace playproof {

/// Called once by `main`. From then on Ctrl-C deletes unfinished output before the process ends.
void handle_interrupts();

/// While one lives, the first Ctrl-C only sets `stop_requested`, so that long work can report
/// what it has. The second ends the process.
class GracefulStop {
public:
    GracefulStop();
    GracefulStop(const GracefulStop&) = delete;
    GracefulStop& operator=(const GracefulStop&) = delete;
    ~GracefulStop();
};

bool stop_requested();

} // namespace playproof
