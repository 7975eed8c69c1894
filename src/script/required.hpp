#pragma once

#include "base/modules.hpp"
#include "script/chunk.hpp"

namespace playproof::script {

/// A script's modules, compiled. Each has its `file` as its chunk's name.
class Required {
public:
    Required() = default;
    explicit Required(const Modules& modules);

    /// The first slip of syntax, or null.
    const Mistake* mistake() const;
    /// Gives the state `require`, and calls `forbid_unknown_globals` for the modules and `scripts`.
    /// This object must outlive the state.
    void open(lua_State* lua, std::initializer_list<const Chunk*> scripts) const;

private:
    static int require(lua_State* lua);
    const Chunk& chunk_named(std::string_view name) const;

    std::vector<std::string> files_;
    std::vector<Chunk> chunks_;
};

} // namespace playproof::script
