#include "script/arena.hpp"

#include "base/random.hpp"
#include "support/support.hpp"

#include <lua.hpp>

#include <algorithm>
#include <cstring>

using namespace playproof;
using namespace playproof::script;

TEST_CASE("blocks keep their bytes through any run of growing, shrinking and freeing") {
    struct Held {
        char* bytes = nullptr;
        std::size_t size = 0;
    };
    Arena arena(8 << 20);
    std::vector<Held> blocks(50);
    Random random(1);
    for (int step = 0; step < 5'000; ++step) {
        const char mark = static_cast<char>(random.below(50));
        Held& held = blocks[mark];
        const std::size_t size = random.below(4) == 0 ? 0 : random.below(2U << random.below(13));
        held.bytes = static_cast<char*>(Arena::allocate(&arena, held.bytes, held.size, size));
        REQUIRE((held.bytes != nullptr) == (size > 0));
        const auto kept = static_cast<std::ptrdiff_t>(std::min(size, held.size));
        REQUIRE(std::count(held.bytes, held.bytes + kept, mark) == kept);
        REQUIRE(reinterpret_cast<std::uintptr_t>(held.bytes) % 8 == 0);
        std::fill_n(held.bytes, size, mark);
        held.size = size;
    }
    CHECK(arena.used() < 1 << 20);
}

TEST_CASE("restoring an arena brings back its bytes and its free blocks") {
    Arena arena(16 << 20);
    char* kept = static_cast<char*>(Arena::allocate(&arena, nullptr, 0, 16));
    void* freed = Arena::allocate(&arena, nullptr, 0, 100);
    Arena::allocate(&arena, freed, 100, 0);
    std::strcpy(kept, "before");
    std::vector<char> saved;
    arena.save(saved);
    for (int attempt = 0; attempt < 2; ++attempt) {
        CHECK(Arena::allocate(&arena, nullptr, 0, 100) == freed);
        std::memset(Arena::allocate(&arena, nullptr, 0, 6 << 20), 1, 6 << 20);
        std::strcpy(kept, "after");
        arena.restore(saved);
        CHECK(std::string(kept) == "before");
        CHECK(arena.used() == saved.size());
    }
}

TEST_CASE("a full arena refuses, and leaves the block as it was") {
    Arena arena(1 << 20);
    CHECK(Arena::allocate(&arena, nullptr, 0, SIZE_MAX) == nullptr);
    char* block = static_cast<char*>(Arena::allocate(&arena, nullptr, 0, 600'000));
    block[0] = 'x';
    CHECK(Arena::allocate(&arena, block, 600'000, 900'000) == nullptr);
    CHECK(block[0] == 'x');
    CHECK(arena.used() <= arena.capacity());
}

TEST_CASE("a table is numbered by when it was made, even in a block that is used again") {
    Arena arena(1 << 20);
    void* first = Arena::allocate(&arena, nullptr, LUA_TTABLE, 56);
    const void* second = Arena::allocate(&arena, nullptr, LUA_TTABLE, 56);
    CHECK(arena.serial_of(first) < arena.serial_of(second));
    Arena::allocate(&arena, first, 56, 0);
    REQUIRE(Arena::allocate(&arena, nullptr, LUA_TTABLE, 56) == first);
    CHECK(arena.serial_of(first) > arena.serial_of(second));
}
