#include "serve/editing/edited_file.hpp"

#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "game/card.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <span>

namespace playproof::serve {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::size_t start_of_text(std::string_view bytes) {
    return bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

bool is_at(const Node& node, const Place& place) {
    return node.place.line == place.line && node.place.column == place.column;
}

template <typename Test>
const Node* find_table(const Node& node, const Test& test) {
    for (const Node& child : node.children) {
        if (child.is_table() && test(child)) return &child;
        if (const Node* found = find_table(child, test)) return found;
    }
    return nullptr;
}

/// Where a cell of a delimited file starts and ends.
using CellSpan = std::pair<std::size_t, std::size_t>;

std::vector<std::vector<CellSpan>> rows_of(std::string_view bytes, char delimiter) {
    std::vector<std::vector<CellSpan>> rows(1);
    bool is_quoted = false, may_quote = true;
    for (std::size_t at = start_of_text(bytes), start = at; at <= bytes.size(); ++at) {
        const char c = at < bytes.size() ? bytes[at] : '\n';
        if (c == '"' && (is_quoted || may_quote)) {
            is_quoted = !is_quoted;
            continue;
        }
        may_quote = may_quote && (is_quoted || c == ' ');
        if ((is_quoted && at < bytes.size()) || (c != delimiter && c != '\n' && c != '\r'))
            continue;
        rows.back().emplace_back(start, at);
        if (bytes.substr(at).starts_with("\r\n")) ++at;
        if (c != delimiter) rows.emplace_back();
        start = at + 1;
        may_quote = true;
    }
    rows.pop_back();
    return rows;
}

std::string text_of_cell(std::string_view bytes, CellSpan cell) {
    std::string text(trim(bytes.substr(cell.first, cell.second - cell.first)));
    std::erase(text, '"');
    return text;
}

} // namespace

void refuse_edit(std::string message, std::string hint) {
    throw Failure(Code::bad_request, std::move(message), {}, std::move(hint));
}

void refuse_stale_edit(const fs::path& file) {
    throw Failure(
        Code::stale_edit,
        fmt::format("\"{}\" has changed meanwhile, so it was left as it is", file.string()), {},
        "look at the card as it is now, and try again");
}

EditedFile::EditedFile(SourcePtr source)
    : source_(std::move(source)), bytes_(read_bytes(source_->path())),
      line_end_(bytes_.find("\r\n") == std::string::npos ? "\n" : "\r\n") {
    if (with_plain_line_ends(bytes_.substr(start_of_text(bytes_))) == source_->text()) return;
    const bool is_plain =
        bytes_.find('\0') == std::string::npos && g_utf8_validate(bytes_.c_str(), -1, nullptr);
    if (is_plain) refuse_stale_edit(source_->path());
    refuse_edit(fmt::format("the page can change only text files in UTF-8, and \"{}\" is none",
                            source_->path().string()),
                "save it as UTF-8, or change it by hand");
}

const Node& EditedFile::root() {
    Diagnostics found;
    if (!root_) root_ = parse_toml(source_, found);
    found.throw_first_error();
    return root_.value();
}

const Node* EditedFile::table_at(const Place& place) {
    return find_table(root(), [&](const Node& table) { return is_at(table, place); });
}

const Node* EditedFile::table_holding(const Place& place) {
    return find_table(root(), [&](const Node& table) {
        return std::ranges::any_of(table.children,
                                   [&](const Node& child) { return is_at(child, place); });
    });
}

std::size_t EditedFile::offset_of(const Place& place) const {
    std::size_t at = start_of_text(bytes_);
    for (int line = 1; line < place.line; ++line) {
        at = bytes_.find_first_of("\r\n", at);
        at += bytes_.compare(at, 2, "\r\n") == 0 ? 2 : 1;
    }
    for (int column = 1; column < place.column; ++column) {
        for (++at; at < bytes_.size() && (bytes_[at] & 0xC0) == 0x80;) ++at;
    }
    return at;
}

std::size_t EditedFile::end_of_value(std::size_t start) const {
    const char quote = bytes_.at(start);
    if (quote != '"' && quote != '\'')
        return std::min(bytes_.size(), bytes_.find_first_of(",}]# \t\r\n", start));
    const std::size_t length = bytes_.compare(start, 3, std::string(3, quote)) == 0 ? 3 : 1;
    std::size_t at = start + length;
    while (at < bytes_.size() && bytes_.compare(at, length, std::string(length, quote)) != 0)
        at += quote == '"' && bytes_[at] == '\\' ? 2 : 1;
    return std::min(bytes_.size(), bytes_.find_first_not_of(quote, at));
}

void EditedFile::set_key(const Node& table, const std::string& key, const std::string& value) {
    const auto is_scalar = [](const Node& node) { return !node.is_table() && !node.is_list(); };
    const auto last = std::find_if(table.children.rbegin(), table.children.rend(), is_scalar);
    const Node* own = table.find(key);
    if (own ? !is_scalar(*own) : last == table.children.rend()) {
        refuse_edit(fmt::format("the page cannot rewrite \"{}\" as it stands at {}", key,
                                table.place.to_text()),
                    fmt::format("write {} = {} there", key, value));
    }
    const std::size_t start = offset_of((own ? *own : *last).place);
    const std::size_t end = end_of_value(start);
    if (own) return splices_.push_back({start, end, value});
    // It is written as the key before it is, with the same indent and any "box." in front.
    const std::size_t key_start = offset_of(last->key_place);
    const std::size_t next = std::min(bytes_.size(), bytes_.find_first_not_of(" \t", end));
    const bool is_inline = bytes_[next] == ',' || bytes_[next] == '}';
    const std::size_t lead = is_inline ? bytes_.find_last_of("{, \t", key_start - 1) + 1
                                       : offset_of({.line = last->key_place.line});
    const std::string entry =
        fmt::format("{}{} = {}", bytes_.substr(lead, key_start - lead), toml_key(key), value);
    const std::size_t at =
        is_inline ? end : std::min(bytes_.size(), bytes_.find_first_of("\r\n", end));
    splices_.push_back({at, at, (is_inline ? ", " : line_end_) + entry});
}

void EditedFile::append(const std::string& lines) {
    const std::string text = (bytes_.ends_with('\n') ? "\n" : "\n\n") + lines;
    splices_.push_back({bytes_.size(), bytes_.size(), replace_all(text, "\n", line_end_)});
}

void EditedFile::set_cell(const Place& beside, std::string_view text_beside,
                          const std::string& name, const std::string& value) {
    const auto column = static_cast<std::size_t>(beside.cell_column - 1);
    const auto row = static_cast<std::size_t>(beside.cell_row - 1);
    for (const char delimiter : {',', ';', '\t', '|'}) {
        const auto rows = rows_of(bytes_, delimiter);
        if (row >= rows.size() || column >= rows[row].size() ||
            text_of_cell(bytes_, rows[row][column]) != trim(text_beside))
            continue;
        const auto is_wanted = [&](CellSpan cell) {
            return field_name(text_of_cell(bytes_, cell)) == name;
        };
        const auto has_column = [&](const auto& cells) {
            return std::ranges::any_of(cells, is_wanted);
        };
        const auto heads_beside = [&](const auto& cells) {
            return column < cells.size() &&
                   name.starts_with(field_name(text_of_cell(bytes_, cells[column])) + '_');
        };
        const auto above = std::span(rows).first(row);
        auto header = std::ranges::find_if(above, has_column);
        if (header == above.end()) header = std::ranges::find_if(above, heads_beside);
        if (header == above.end()) break;
        const auto wanted =
            static_cast<std::size_t>(std::ranges::find_if(*header, is_wanted) - header->begin());
        const auto put = [&](const std::vector<CellSpan>& cells, const std::string& text) {
            if (wanted < cells.size())
                return splices_.push_back({cells[wanted].first, cells[wanted].second, text});
            splices_.push_back({cells.back().second, cells.back().second,
                                std::string(wanted + 1 - cells.size(), delimiter) + text});
        };
        if (wanted == header->size()) put(*header, name);
        return put(rows[row], value);
    }
    refuse_edit(fmt::format("the page cannot find where \"{}\" goes in \"{}\"", name,
                            source_->path().string()),
                fmt::format("give this card {} in a column headed {}", value, name));
}

FileChange EditedFile::finish() {
    std::ranges::stable_sort(splices_, {}, &Splice::from);
    std::string after;
    std::size_t done = 0;
    for (const Splice& splice : splices_) {
        after.append(bytes_, done, splice.from - done).append(splice.text);
        done = splice.to;
    }
    after.append(bytes_, done);
    Diagnostics found;
    if (root_) parse_toml(decode_source(source_->path(), after), found);
    if (found.refused()) {
        refuse_edit(fmt::format("this change would break \"{}\", so it was not made",
                                source_->path().string()),
                    "write each element there as an [[element]] table");
    }
    return {source_->path(), bytes_, std::move(after)};
}

} // namespace playproof::serve
