#pragma once

#include <string>
#include <vector>

namespace playproof::reference {

/// A whole file, or the part of a page between `<!-- generated: NAME -->` and `<!-- end -->`.
struct Generated {
    std::string file; ///< from the top of the repository
    std::string name; ///< empty for a whole file
    std::string text;
};

/// Each file here defines one, for what it writes.
struct Generator {
    explicit Generator(std::vector<Generated> (*generate)());
};

/// The first row holds the headings.
std::string markdown_table(const std::vector<std::vector<std::string>>& rows);

} // namespace playproof::reference
