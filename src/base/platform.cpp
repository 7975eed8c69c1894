#include "base/platform.hpp"

#include "base/owned.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <glib.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <thread>
#include <vector>

#if defined(__linux__) && defined(__GLIBC__) && !defined(PLAYPROOF_PLAIN_POSIX)
#define PLAYPROOF_LINUX_EXTRAS
#include <malloc.h>
#include <sched.h>
#endif

namespace playproof::platform {
namespace {

constexpr long tick_nanoseconds = 1'000'000'000 / ticks_per_second;
constexpr int tick_signal = SIGVTALRM;

constexpr const char* windows_opener = "rundll32.exe";

/// From before a bundle changed it: a browser must not get the bundle's fonts and loaders.
const Owned<gchar*, g_strfreev> users_environment(g_get_environ());

thread_local void (*report_ticks)(int) = nullptr;

#ifdef PLAYPROOF_LINUX_EXTRAS

constexpr int page_flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

void on_tick(int /*signal*/, siginfo_t* info, void* /*context*/) {
    report_ticks(1 + info->si_overrun);
}

/// The kernel signals this thread for each tick that it uses.
class Ticker {
public:
    Ticker() {
        sigevent event = {};
        event.sigev_notify = SIGEV_THREAD_ID;
        event.sigev_signo = tick_signal;
        event._sigev_un._tid = gettid();
        if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0) {
            throw std::system_error(errno, std::generic_category(), "no timer to bound scripts");
        }
        const itimerspec repeating = {{0, tick_nanoseconds}, {0, tick_nanoseconds}};
        timer_settime(timer_, 0, &repeating, nullptr);
    }
    ~Ticker() { timer_delete(timer_); }

private:
    timer_t timer_{};
};

#else

constexpr int page_flags = MAP_PRIVATE | MAP_ANONYMOUS;

thread_local std::int64_t ticks_reported = 0;

std::int64_t ticks_used() {
    timespec used = {};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * ticks_per_second + used.tv_nsec / tick_nanoseconds;
}

void on_tick(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) {
    const std::int64_t ticks = ticks_used() - ticks_reported;
    ticks_reported += ticks;
    if (ticks > 0) report_ticks(static_cast<int>(ticks));
}

/// POSIX has no timer that signals one thread, so a second thread does it by the clock.
class Ticker {
public:
    Ticker() {
        ticks_reported = ticks_used();
        sender_ = std::jthread([thread = pthread_self()](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                pthread_kill(thread, tick_signal);
                std::this_thread::sleep_for(std::chrono::nanoseconds(tick_nanoseconds));
            }
        });
    }

private:
    std::jthread sender_;
};

#endif

bool (*carries_on_after_signal)() = nullptr;
std::array<int, 2> stop_pipe;

void on_stop_signal(int number) {
    if (carries_on_after_signal()) return;
    if (write(stop_pipe[1], &number, sizeof number) < 0) _exit(128 + number);
}

} // namespace

int core_count() {
#ifdef PLAYPROOF_LINUX_EXTRAS
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

std::int64_t process_id() { return getpid(); }

bool is_running(std::int64_t process) {
    if (process <= 0 || process > std::numeric_limits<pid_t>::max()) return false;
    return kill(static_cast<pid_t>(process), 0) == 0 || errno == EPERM;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::string browser_opener() {
    // Under WSL the browser is on the Windows side, where xdg-open may not look.
    std::vector<const char*> openers{"xdg-open"};
    if (std::getenv("WSL_DISTRO_NAME")) openers = {"wslview", windows_opener, "xdg-open"};
#ifdef __APPLE__
    openers = {"open"};
#endif
    for (const char* opener : openers) {
        if (Owned<gchar, g_free>(g_find_program_in_path(opener))) return opener;
    }
    return {};
}

bool open_in_browser(std::string address) {
    std::string program = browser_opener();
    std::string handler = "url.dll,FileProtocolHandler";
    std::vector<char*> words{program.data(), address.data(), nullptr};
    if (program == windows_opener) words.insert(words.begin() + 1, handler.data());
    pid_t child = 0;
    if (program.empty() || posix_spawnp(&child, words[0], nullptr, nullptr, words.data(),
                                        users_environment.get()) != 0)
        return false;
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    return true;
}

void reuse_address(int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

FileStamp stamp_of(const std::filesystem::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, changed.tv_sec,
            changed.tv_nsec};
}

FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {}
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

bool is_locked(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return locked;
}

bool is_held_open(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor >= 0) {
        close(descriptor);
        return false;
    }
    // WSL reports such a file as forbidden, though its permissions allow writing.
    if (errno == EACCES) return access(path.c_str(), W_OK) == 0;
    return errno == EWOULDBLOCK || errno == EBUSY;
}

char* reserve_pages(std::size_t size) {
    // Lua hashes an object by the low 32 bits of its address, so those must never vary. Asking for
    // one multiple of 4 GiB after another takes no more address space than is needed.
    constexpr std::uintptr_t step = std::uintptr_t{1} << 32U;
    for (std::uintptr_t wanted = 0;;) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        void* const place = reinterpret_cast<void*>(wanted);
        void* pages = mmap(place, size, PROT_READ | PROT_WRITE, page_flags, -1, 0);
        if (pages == MAP_FAILED) throw std::bad_alloc();
        const auto given = reinterpret_cast<std::uintptr_t>(pages);
        if (given % step == 0) return static_cast<char*>(pages);
        munmap(pages, size);
        wanted = wanted == 0 ? given / step * step : wanted - step;
        if (wanted == 0) throw std::bad_alloc();
    }
}

void discard_pages(char* start, std::size_t size) {
    const void* fresh = mmap(start, size, PROT_READ | PROT_WRITE, page_flags | MAP_FIXED, -1, 0);
    if (fresh == MAP_FAILED) throw std::bad_alloc();
}

void free_pages(char* start, std::size_t size) { munmap(start, size); }

void start_heap_in_large_pages() {
#ifdef PLAYPROOF_LINUX_EXTRAS
    constexpr int room = 32 << 20;
    constexpr std::uintptr_t large_page = 2U << 20U;
    // These are the limits to which the allocator raises itself once it has seen large blocks.
    mallopt(M_MMAP_THRESHOLD, room);
    mallopt(M_TRIM_THRESHOLD, 2 * room);
    // The block goes back to the top of the heap, and keeps the advice.
    const Owned<void, std::free> block(std::malloc(room / 2));
    if (!block) return;
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(block.get()) % large_page;
    madvise(static_cast<char*>(block.get()) + skipped, room / 2 - large_page, MADV_HUGEPAGE);
#endif
}

void share_heaps_between_threads() {
#ifdef PLAYPROOF_LINUX_EXTRAS
    mallopt(M_ARENA_MAX, 2);
#endif
}

void* load_library(const char* file) { return dlopen(file, RTLD_LAZY); }

void* find_function(void* library, const char* name) { return dlsym(library, name); }

std::string loader_error() {
    const char* reason = dlerror();
    return reason ? reason : "";
}

void handle_stop_signals(bool (*carries_on)(), void (*clean_up)()) {
    carries_on_after_signal = carries_on;
    if (pipe(stop_pipe.data()) != 0) return;
    for (const int end : stop_pipe) fcntl(end, F_SETFD, FD_CLOEXEC);
    // A signal handler may not take locks, so it wakes this thread.
    std::thread([clean_up] {
        int number = 0;
        while (read(stop_pipe[0], &number, sizeof number) < 0) {}
        clean_up();
        std::signal(number, SIG_DFL);
        std::raise(number);
    }).detach();
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, on_stop_signal);
    // Under nohup a hang-up is ignored, and must stay so.
    if (std::signal(SIGHUP, on_stop_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    // A file past the size limit then fails like a full disk, with a message.
    std::signal(SIGXFSZ, SIG_IGN);
}

void start_thread_ticks(void (*on_ticks)(int ticks)) {
    report_ticks = on_ticks;
    struct sigaction action = {};
    action.sa_sigaction = on_tick;
    // The handler may jump out, which would leave the signal blocked without SA_NODEFER.
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER;
    sigaction(tick_signal, &action, nullptr);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, tick_signal);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    thread_local const Ticker ticker;
}

} // namespace playproof::platform
