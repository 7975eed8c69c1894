#include "script/arena.hpp"

#include "base/platform.hpp"

#include <lua.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

namespace playproof::script {
namespace {

// Sizes rise by 8 bytes up to 512, and then by a quarter of each power of two.
constexpr std::size_t grain = 8;
constexpr std::size_t largest_small = 512;
constexpr std::size_t small_classes = largest_small / grain + 1;
constexpr std::size_t class_count = small_classes + 4 * 23;
/// Pages past this are handed back to the system when a restore no longer needs them.
constexpr std::size_t kept_bytes = std::size_t{4} << 20U;

std::size_t size_of_class(std::size_t size_class) {
    if (size_class < small_classes) return size_class * grain;
    const std::size_t step = size_class - small_classes;
    return (5 + step % 4) << (7 + step / 4);
}

} // namespace

struct Arena::Header {
    std::size_t used = sizeof(Header);
    std::uint64_t tables_made = 0;
    /// The offset of each class's first free block, which holds that of the next; 0 ends a list.
    std::array<std::uint32_t, (class_count + 1) / 2 * 2> free{};
};

Arena::Arena(std::size_t capacity) : capacity_(capacity) {
    base_ = platform::reserve_pages(capacity);
    new (base_) Header;
}

Arena::~Arena() { platform::free_pages(base_, capacity_); }

Arena::Header& Arena::header() const { return *reinterpret_cast<Header*>(base_); }

std::size_t Arena::used() const { return header().used; }

inline std::size_t Arena::class_of(std::size_t size) const {
    // A table's block has room for its serial number after it.
    if (size <= largest_small) return (size + grain - 1) / grain + (size == table_size_ ? 1 : 0);
    const std::size_t power = std::bit_width(size - 1) - 1;
    return small_classes + (power - 9) * 4 + (((size - 1) >> (power - 2)) & 3U);
}

inline void* Arena::take(std::size_t size_class) {
    Header& books = header();
    if (const std::uint32_t offset = books.free[size_class]) {
        std::memcpy(&books.free[size_class], base_ + offset, sizeof offset);
        return base_ + offset;
    }
    const std::size_t size = size_of_class(size_class);
    if (size > capacity_ - books.used) return nullptr;
    books.used += size;
    return base_ + books.used - size;
}

inline void Arena::give_back(void* block, std::size_t size_class) {
    std::uint32_t& first = header().free[size_class];
    std::memcpy(block, &first, sizeof first);
    first = static_cast<std::uint32_t>(static_cast<char*>(block) - base_);
}

inline void* Arena::make_table(std::size_t size) {
    table_size_ = size;
    char* block = static_cast<char*>(take(class_of(size)));
    const std::uint64_t serial = ++header().tables_made;
    if (block) std::memcpy(block + size, &serial, sizeof serial);
    return block;
}

std::uint64_t Arena::exchange_tables_made(std::uint64_t made) {
    return std::exchange(header().tables_made, made);
}

std::uint64_t Arena::serial_of(const void* table) const {
    std::uint64_t serial = 0;
    std::memcpy(&serial, static_cast<const char*>(table) + table_size_, sizeof serial);
    return serial;
}

void* Arena::allocate(void* arena, void* block, std::size_t old_size, std::size_t new_size) {
    Arena& self = *static_cast<Arena*>(arena);
    if (new_size == 0) {
        if (block) self.give_back(block, self.class_of(old_size));
        return nullptr;
    }
    if (new_size > self.capacity_) return nullptr;
    // For a new object, Lua passes its type in place of the old size.
    if (!block) {
        return old_size == LUA_TTABLE ? self.make_table(new_size)
                                      : self.take(self.class_of(new_size));
    }
    const std::size_t old_class = self.class_of(old_size), new_class = self.class_of(new_size);
    if (old_class == new_class) return block;
    void* moved = self.take(new_class);
    if (!moved) return nullptr;
    std::memcpy(moved, block, std::min(old_size, new_size));
    self.give_back(block, old_class);
    return moved;
}

void Arena::save(std::vector<char>& bytes) const { bytes.assign(base_, base_ + used()); }

void Arena::restore(const std::vector<char>& bytes) {
    if (used() > kept_bytes && bytes.size() <= kept_bytes) {
        platform::discard_pages(base_ + kept_bytes, capacity_ - kept_bytes);
    }
    std::memcpy(base_, bytes.data(), bytes.size());
}

} // namespace playproof::script
