#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace playproof::script {

/// All of one Lua state's memory, at a fixed address. Its own bookkeeping is inside it, so
/// copying the used bytes out and back saves and restores the state, suspended coroutines too.
class Arena {
public:
    explicit Arena(std::size_t capacity);
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    /// A `lua_Alloc`, whose user data is the arena.
    static void* allocate(void* arena, void* block, std::size_t old_size, std::size_t new_size);

    void save(std::vector<char>& bytes) const;
    void restore(const std::vector<char>& bytes);

    std::size_t capacity() const { return capacity_; }
    std::size_t used() const;
    /// Rises with each table made: an order for tables that does not depend on addresses.
    std::uint64_t serial_of(const void* table) const;
    /// Has the next table's serial follow `made`. Returns what it would have followed.
    std::uint64_t exchange_tables_made(std::uint64_t made);

private:
    struct Header;

    Header& header() const;
    std::size_t class_of(std::size_t size) const;
    void* take(std::size_t size_class);
    void give_back(void* block, std::size_t size_class);
    void* make_table(std::size_t size);

    char* base_;
    std::size_t capacity_;
    std::size_t table_size_ = 0;
};

} // namespace playproof::script
