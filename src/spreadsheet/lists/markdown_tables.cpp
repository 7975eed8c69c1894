#include "spreadsheet/lists/markdown_tables.hpp"

#include "base/entities.hpp"
#include "base/text.hpp"
#include "spreadsheet/styled_text.hpp"
#include "spreadsheet/workbook.hpp"

#include <md4c.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace playproof::spreadsheet {
namespace {

/// The library wants three dashes under each heading, where GitHub and editors take one.
Source with_long_underlines(const Source& source) {
    std::string text;
    for (int number = 1; number <= source.line_count(); ++number) {
        const std::string_view line = source.line(number);
        const bool underlines = line.find_first_not_of("|-: \t") == std::string_view::npos &&
                                line.find('|') != std::string_view::npos;
        text += underlines ? replace_all(std::string(line), "-", "---") : std::string(line);
        text += '\n';
    }
    return {source.path(), std::move(text)};
}

class MarkdownTables {
public:
    MarkdownTables(const SourcePtr& source, ReadContext& context)
        : source_(source), parsed_(with_long_underlines(*source)), text_(parsed_.text()),
          context_(context) {}

    std::vector<CellGrid> read() {
        const MD_PARSER parser{
            .flags = MD_FLAG_TABLES,
            .enter_block = [](MD_BLOCKTYPE type, void* /*detail*/,
                              void* self) { return call(self, &MarkdownTables::enter, type); },
            .leave_block = [](MD_BLOCKTYPE type, void* /*detail*/,
                              void* self) { return call(self, &MarkdownTables::leave, type); },
            .enter_span =
                [](MD_SPANTYPE type, void* detail, void* self) {
                    return call(self, &MarkdownTables::span, type, detail, 1);
                },
            .leave_span =
                [](MD_SPANTYPE type, void* detail, void* self) {
                    return call(self, &MarkdownTables::span, type, detail, -1);
                },
            .text =
                [](MD_TEXTTYPE type, const char* text, MD_SIZE size, void* self) {
                    return call(self, &MarkdownTables::add, type, std::string_view(text, size));
                }};
        const int status =
            md_parse(parsed_.text().data(), static_cast<MD_SIZE>(text_.size()), &parser, this);
        if (thrown_) std::rethrow_exception(thrown_);
        if (status != 0) throw std::bad_alloc();
        if (grids_.size() == 1 && !context_.settings.sheet)
            grids_.front().name = context_.file.stem().string();
        return std::move(grids_);
    }

private:
    /// An exception must not pass through the C library.
    template <typename Event, typename... Arguments>
    static int call(void* self, Event event, Arguments... arguments) {
        auto& reader = *static_cast<MarkdownTables*>(self);
        try {
            if (!reader.thrown_) std::invoke(event, reader, arguments...);
        } catch (...) {
            reader.thrown_ = std::current_exception();
        }
        return reader.thrown_ ? -1 : 0;
    }

    void enter(MD_BLOCKTYPE type) {
        if (type == MD_BLOCK_TABLE) {
            const std::string name = heading_.empty() ? context_.file.stem().string() : heading_;
            add_worksheet(grids_, name, context_).source = source_;
            row_ = {};
        } else if (type == MD_BLOCK_TR) {
            row_ = {.number = row_.number + 1};
            column_ = 0;
        } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD || type == MD_BLOCK_H) {
            is_gathering_ = true;
            gathered_ = {};
            picture_.clear();
            cell_ = {.column = ++column_};
            if (type != MD_BLOCK_H) context_.add_cells(1, 0);
        }
    }

    void leave(MD_BLOCKTYPE type) {
        if (is_gathering_) {
            is_gathering_ = false;
            gathered_.write_to(cell_);
            if (cell_.text.empty()) cell_.text = picture_;
            if (type == MD_BLOCK_H) {
                heading_ = cell_.text;
            } else if (!cell_.text.empty()) {
                context_.add_text(cell_.text.size());
                if (cell_.line == 0) cell_.line = parsed_.line_at(last_end_);
                row_.cells.push_back(std::move(cell_));
            }
        } else if (type == MD_BLOCK_TR && !row_.cells.empty()) {
            context_.add_rows(1);
            warn_of_extra_cells();
            grids_.back().rows.push_back(row_);
        }
    }

    void span(MD_SPANTYPE type, void* detail, int step) {
        if (type == MD_SPAN_STRONG) bold_ += step;
        if (type == MD_SPAN_EM) italic_ += step;
        if (type != MD_SPAN_IMG) return;
        pictures_ += step;
        if (step < 0 || !is_gathering_) return;
        const MD_ATTRIBUTE& target = static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src;
        const std::string_view typed(target.text, target.size);
        note_place(typed);
        picture_ =
            tidy(typed.find("://") < typed.size() ? std::string(typed)
                                                  : replace_all(std::string(typed), "%20", " "));
    }

    void add(MD_TEXTTYPE type, std::string_view part) {
        if (!is_gathering_ || pictures_ > 0 || type == MD_TEXT_NULLCHAR) return;
        const std::size_t at = note_place(part);
        std::string text(part);
        if (type == MD_TEXT_ENTITY) text = decode_entity(part);
        if (type == MD_TEXT_HTML && lower(part.substr(0, part.find_first_of(" />"))) == "<br")
            text = "\n";
        // Card text would read an escaped star as emphasis all over again.
        if (text == "*" && at > 0 && at < text_.size() && text_[at - 1] == '\\') text = "\\*";
        gathered_.add(text, {bold_ > 0, italic_ > 0});
    }

    /// Its offset, if it lies in the file. The library gives no other sign of where it is.
    std::size_t note_place(std::string_view part) {
        if (part.empty() || std::less()(&part.front(), &text_.front()) ||
            std::less()(&text_.back(), &part.front())) {
            return std::string_view::npos;
        }
        const auto at = static_cast<std::size_t>(&part.front() - &text_.front());
        if (cell_.line == 0) {
            cell_.line = parsed_.line_at(at);
            const std::string_view line = parsed_.line(cell_.line);
            const auto line_start = static_cast<std::size_t>(line.begin() - text_.begin());
            if (counted_to_ <= line_start || counted_to_ > at) {
                counted_to_ = line_start;
                characters_ = 0;
            }
            characters_ += character_count(text_.substr(counted_to_, at - counted_to_));
            counted_to_ = at;
            cell_.character = characters_ + 1;
        }
        last_end_ = at + part.size();
        return at;
    }

    /// Markdown drops them without a word.
    void warn_of_extra_cells() {
        std::string_view rest = text_.substr(last_end_);
        rest = rest.substr(0, rest.find('\n'));
        for (int column = row_.cells.back().column; column <= column_; ++column) {
            const std::size_t bar = rest.find('|');
            if (bar == std::string_view::npos) return;
            rest.remove_prefix(bar + 1);
        }
        constexpr int most_said = 200;
        if (rest.find_first_not_of(" \t|") == std::string_view::npos || ++warnings_ > most_said)
            return;
        context_.diagnostics.warn(Code::extra_cells,
                                  "this row has more cells than the header, so " +
                                      quote(tidy(rest)) + " is left out",
                                  {source_, row_.cells.back().line},
                                  "write \\| for a bar inside a cell, or add a heading");
    }

    SourcePtr source_;
    Source parsed_; ///< with the same lines
    std::string_view text_;
    ReadContext& context_;
    std::exception_ptr thrown_;
    std::vector<CellGrid> grids_;
    std::string heading_, picture_;
    GridRow row_;
    Cell cell_;
    StyledText gathered_;
    bool is_gathering_ = false;
    int column_ = 0, bold_ = 0, italic_ = 0, pictures_ = 0, warnings_ = 0;
    std::size_t last_end_ = 0;   ///< of the last text that was read
    std::size_t counted_to_ = 0; ///< how far `characters_` has counted its line
    int characters_ = 0;
};

} // namespace

std::vector<CellGrid> read_markdown_tables(const SourcePtr& source, ReadContext& context) {
    return MarkdownTables(source, context).read();
}

} // namespace playproof::spreadsheet
