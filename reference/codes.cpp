#include "base/code.hpp"
#include "reference.hpp"

#include <fmt/core.h>

#include <map>

namespace playproof::reference {
namespace {

/// Each page lists the codes that name it.
std::vector<Generated> code_tables() {
    std::map<std::string_view, std::vector<std::vector<std::string>>> pages;
    for (const CodeEntry& entry : all_codes()) {
        auto& rows = pages[entry.page];
        if (rows.empty()) rows.push_back({"Code", "Severity", "Meaning"});
        rows.push_back({'`' + entry.name + '`', entry.severity_text(), std::string(entry.meaning)});
    }
    std::vector<Generated> tables;
    for (const auto& [page, rows] : pages) {
        tables.push_back({fmt::format("docs/{}.md", page), "codes", markdown_table(rows)});
    }
    return tables;
}

const Generator codes(code_tables);

} // namespace
} // namespace playproof::reference
