#pragma once

#include <span>
#include <string_view>

namespace playproof {

/// A file compiled into the program by `playproof_embed` in CMake.
struct EmbeddedFile {
    std::string_view path; ///< below the embedded folder
    std::string_view bytes;
};

using EmbeddedFolder = std::span<const EmbeddedFile>;

inline const EmbeddedFile* find_embedded(EmbeddedFolder folder, std::string_view path) {
    for (const EmbeddedFile& file : folder) {
        if (file.path == path) return &file;
    }
    return nullptr;
}

} // namespace playproof
