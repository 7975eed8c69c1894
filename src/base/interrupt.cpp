#include "base/interrupt.hpp"

#include "base/files/output_files.hpp"
#include "base/platform.hpp"

#include <atomic>

namespace playproof {
namespace {

std::atomic<int> graceful_scopes = 0;
std::atomic<bool> stop_was_requested = false;

bool stops_gracefully() { return graceful_scopes > 0 && !stop_was_requested.exchange(true); }

} // namespace

void handle_interrupts() { platform::handle_stop_signals(stops_gracefully, abandon_output_files); }

GracefulStop::GracefulStop() { ++graceful_scopes; }

GracefulStop::~GracefulStop() { --graceful_scopes; }

bool stop_requested() { return stop_was_requested; }

} // namespace playproof
