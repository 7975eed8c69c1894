#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "reference.hpp"

#include <fmt/core.h>

#include <fstream>
#include <map>

namespace playproof::reference {
namespace {

using Texts = std::map<std::string, std::string>;

constexpr std::string_view opening = "<!-- generated: ";

std::vector<std::vector<Generated> (*)()>& generators() {
    static std::vector<std::vector<Generated> (*)()> all;
    return all;
}

/// The page with each marked part written anew. Every mark needs its text, and every text its mark.
std::string filled_in(std::string page, const std::string& file, Texts parts) {
    for (auto at = page.find(opening); at != page.npos; at = page.find(opening, at + 1)) {
        const std::size_t name = at + opening.size();
        const auto part = parts.extract(page.substr(name, page.find(" -->", at) - name));
        const std::size_t from = page.find('\n', at) + 1;
        const std::size_t to = page.find("<!-- end -->", from);
        if (!part || to == page.npos) {
            throw std::runtime_error(
                fmt::format("{}: nothing writes {}", file, page.substr(at, from - at - 1)));
        }
        page.replace(from, to - from, '\n' + part.mapped() + '\n');
    }
    if (parts.empty()) return page;
    throw std::runtime_error(fmt::format("{} lacks {}{} -->", file, opening, parts.begin()->first));
}

/// Returns how many files were out of date.
int write_all(const fs::path& root, bool only_check) {
    std::map<std::string, Texts> files;
    for (const auto& page : fs::directory_iterator(root / "docs")) {
        if (page.path().extension() == ".md") files["docs/" + page.path().filename().string()];
    }
    for (const auto generate : generators()) {
        for (Generated& each : generate()) files[each.file][each.name] = std::move(each.text);
    }
    int stale = 0;
    for (const auto& [file, parts] : files) {
        const std::string now = fs::exists(root / file) ? read_bytes(root / file) : "";
        const std::string fresh = parts.contains("") ? parts.at("") : filled_in(now, file, parts);
        if (fresh == now) continue;
        ++stale;
        fmt::print("{} {}\n", file, only_check ? "is stale: run scripts/reference" : "rewritten");
        if (only_check) continue;
        std::ofstream out(root / file, std::ios::binary);
        if (!(out << fresh << std::flush)) throw std::runtime_error("cannot write " + file);
    }
    return stale;
}

} // namespace

Generator::Generator(std::vector<Generated> (*generate)()) { generators().push_back(generate); }

std::string markdown_table(const std::vector<std::vector<std::string>>& rows) {
    std::string table;
    for (const auto& row : rows) {
        for (const std::string& cell : row) {
            table += cell.empty() ? "| " : "| " + replace_all(cell, "|", "\\|") + ' ';
        }
        table += "|\n";
        if (&row != &rows.front()) continue;
        table += '|' + join(std::vector<std::string>(row.size(), "---"), "|") + "|\n";
    }
    return table;
}

} // namespace playproof::reference

int main(int argc, char** argv) {
    if (argc < 2) {
        fmt::print(stderr, "usage: write_reference [--check] REPOSITORY\n");
        return 2;
    }
    const bool only_check = std::string_view(argv[1]) == "--check";
    try {
        const int stale = playproof::reference::write_all(argv[argc - 1], only_check);
        return only_check && stale > 0 ? 1 : 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
