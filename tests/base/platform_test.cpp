#include "base/platform.hpp"
#include "support/support.hpp"

#include <atomic>
#include <thread>

using namespace playproof;

TEST_CASE("discarded pages keep their address and read as zeros") {
    constexpr std::size_t half = 1U << 20U;
    char* pages = platform::reserve_pages(2 * half);
    pages[0] = pages[half] = 'x';
    platform::discard_pages(pages + half, half);
    CHECK(pages[0] == 'x');
    CHECK(pages[half] == '\0');
    platform::free_pages(pages, 2 * half);
}

TEST_CASE("a file's stamp changes when it is replaced by one of the same size and date") {
    const test::Folder folder;
    CHECK(platform::stamp_of(folder / "a") == platform::FileStamp{});
    const auto date = fs::last_write_time(folder.write("a", "one"));
    const platform::FileStamp before = platform::stamp_of(folder / "a");
    CHECK(platform::stamp_of(folder / "a") == before);
    fs::last_write_time(folder.write("a", "two"), date);
    CHECK(platform::stamp_of(folder / "a") != before);
}

TEST_CASE("ticks reach the thread that works, and not the one that waits") {
    static thread_local std::atomic<int> ticks = 0;
    const auto count = [](int more) { ticks += more; };
    int while_waiting = 0;
    std::thread([&] {
        platform::start_thread_ticks(count);
        std::thread([&] {
            platform::start_thread_ticks(count);
            while (ticks < 20) {}
        }).join();
        while_waiting = ticks;
    }).join();
    CHECK(while_waiting < 10);
}
