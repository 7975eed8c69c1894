#include "tables/card_table.hpp"

#include "base/read_file.hpp"
#include "base/text.hpp"

namespace playproof::tables {
namespace {

struct Record {
    int line = 1;
    std::vector<std::string> cells{""};
};

std::vector<Record> split_records(const std::string& text) {
    std::vector<Record> records(1);
    bool quoted = false;
    int line = 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\n') ++line;
        if (c == '"' && quoted && text[at + 1] == '"') {
            records.back().cells.back() += text[at++];
        } else if (c == '"') {
            quoted = !quoted;
        } else if (c == ',' && !quoted) {
            records.back().cells.emplace_back();
        } else if (c == '\n' && !quoted) {
            records.push_back({line});
        } else {
            records.back().cells.back() += c;
        }
    }
    return records;
}

} // namespace

bool is_table_file(const fs::path& file) { return lower(file.extension().string()) == ".csv"; }

std::vector<CardTable> read_card_tables(const fs::path& file, const Settings& settings,
                                        Diagnostics& /*diagnostics*/) {
    const SourcePtr source = read_source(file, settings.place);
    const auto records = split_records(source->text());
    const auto& labels = records.front().cells;
    CardTable table{file.stem().string(), {}, {source, 1}};
    for (std::size_t at = 1; at < records.size(); ++at) {
        Row row{.place = {source, records[at].line}};
        for (std::size_t column = 0; column < std::min(labels.size(), records[at].cells.size());
             ++column) {
            const std::string_view text = trim(records[at].cells[column]);
            const std::string name = field_name(labels[column]);
            if (text.empty()) continue;
            if (const auto count = parse_whole(text); count && name == "count") {
                row.count = static_cast<int>(*count);
            } else {
                row.fields.push_back({name, labels[column], guess_value(text), row.place});
            }
        }
        if (!row.fields.empty()) table.rows.push_back(std::move(row));
    }
    return {std::move(table)};
}

} // namespace playproof::tables
