#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <filesystem>

// Every call to the operating system that neither the C++ library nor sockets.hpp makes. All work
// with POSIX alone. Linux has better ways for a few, which PLAYPROOF_PLAIN_POSIX switches off.

namespace playproof::platform {

/// The cores that this process may use.
int core_count();
std::int64_t process_id();
bool is_running(std::int64_t process);
bool is_terminal(std::FILE* stream);
/// The program that opens an address in the user's browser; empty if there is none.
std::string browser_opener();
/// False if no browser could be started.
bool open_in_browser(std::string address);
/// Lets a port be bound again at once after a restart, but never by two servers.
void reuse_address(int socket);

/// Differs after any change to the file, even one that keeps its modification time. It is all
/// zeros where there is no file.
using FileStamp = std::array<std::int64_t, 4>;
FileStamp stamp_of(const std::filesystem::path& path);

/// Waits for sole use of a file or a folder, among those who ask for it, and keeps it until it or
/// its process ends. It does nothing where the path is missing or the disk has no locks.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

bool is_locked(const std::filesystem::path& path);
/// Whether another program keeps all others from changing the file, as Excel and Acrobat do on a
/// Windows drive or a shared one.
bool is_held_open(const std::filesystem::path& path);

/// Zeroed memory at a fixed address, which costs nothing until it is touched. Throws bad_alloc.
char* reserve_pages(std::size_t size);
/// Hands the memory back and keeps the addresses.
void discard_pages(char* start, std::size_t size);
void free_pages(char* start, std::size_t size);
/// At the start of the program: spares a short run the thousands of page faults by which its heap
/// would grow, shrink and grow again.
void start_heap_in_large_pages();
/// For a server: with a heap for each thread, freed memory would stay with the process.
void share_heaps_between_threads();

// Each gives null if it fails, and then `loader_error` says why.
void* load_library(const char* file);
void* find_function(void* library, const char* name);
std::string loader_error();

/// On Ctrl-C or a request to end, asks `carries_on` from the signal handler. Unless that says
/// true, `clean_up` runs on an ordinary thread, and the process then ends by that signal.
void handle_stop_signals(bool (*carries_on)(), void (*clean_up)());

constexpr int ticks_per_second = 100;
/// From now until it ends, interrupts this thread to report the ticks of processor time that it
/// has used. `on_ticks` runs as a signal handler, and may leave by `siglongjmp`.
void start_thread_ticks(void (*on_ticks)(int ticks));

} // namespace playproof::platform
