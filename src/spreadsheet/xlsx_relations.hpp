#pragma once

#include "spreadsheet/archive.hpp"

#include <map>

namespace playproof::spreadsheet {

/// The parts that one part of an xlsx file refers to.
struct Relations {
    struct Target {
        std::string type; ///< its last word, such as "worksheet"
        std::string name;
        bool is_external = false; ///< an address or a file's path, rather than a part
    };

    std::map<std::string, Target, std::less<>> by_id;
    std::map<std::string, std::string> by_type;

    /// Empty unless the id is that of a part of that type.
    std::string part(std::string_view id, std::string_view type) const;
};

Relations read_relations(Archive& archive, const fs::path& part, ReadContext& context);

} // namespace playproof::spreadsheet
