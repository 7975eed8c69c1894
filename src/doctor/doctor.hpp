#pragma once

// What this copy of Playproof finds on this computer.

#include <string>
#include <vector>

namespace playproof::doctor {

/// Something that is not inside the program.
struct Need {
    std::string kind; ///< "font", "hyphenation", "loader", "profile" or "program"
    std::string name;
    std::string found;     ///< where or as what; empty if it is missing
    std::string cost;      ///< of its being missing
    std::string package;   ///< Debian's, which has it
    bool is_vital = false; ///< no game prints as designed without it
};

/// Each is tried as a command would use it.
std::vector<Need> needs();

struct Library {
    std::string name, version;
};

/// Those whose version can show in a picture or a PDF, or in a script's behaviour.
std::vector<Library> libraries();

} // namespace playproof::doctor
