#include "base/entities.hpp"
#include "base/files/read_file.hpp"
#include "base/owned.hpp"
#include "base/text.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <md4c.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace playproof::load {
namespace {

using BlockType = RulebookBlock::Type;

/// Chinese and Japanese put no space where a typed line ends.
bool ends_without_spaces(const std::string& text) {
    const char* last = g_utf8_find_prev_char(text.data(), text.data() + text.size());
    if (!last) return false;
    const gunichar letter = g_utf8_get_char(last);
    return g_unichar_iswide(letter) && letter < 0x1F000 &&
           g_unichar_get_script(letter) != G_UNICODE_SCRIPT_HANGUL;
}

/// A character that no text uses, and that CommonMark takes for a letter.
constexpr std::string_view bold_padding = "\uFDD0";

/// CommonMark wants a space outside `**` when punctuation, such as a name's brace, is inside it.
/// Chinese and Japanese have no spaces, so there the marks are padded with letters for the parse.
bool needs_padding(std::string_view text, std::size_t at) {
    if (at == 0 || at + 2 >= text.size() || text.substr(at, 2) != "**") return false;
    const auto is_solid = [](char c) {
        return std::string_view(" \t\n*\\").find(c) == std::string_view::npos;
    };
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    const char before = text[at - 1], after = text[at + 2];
    return is_solid(before) && is_solid(after) && !(is_ascii(before) && is_ascii(after));
}

/// Whether a dash is in the line under a table's heading, where md4c wants three for each column
/// and GitHub only one.
bool underlines_a_table(std::string_view text, std::size_t at) {
    const std::size_t start = text.rfind('\n', at) + 1;
    const std::string_view line = text.substr(start, text.find('\n', at) - start);
    return line.find('|') != line.npos && line.find_first_not_of("|-: \t>") == line.npos;
}

bool says_not_a_rule(std::string_view line) {
    return std::ranges::any_of(split(line, '<'), [](const std::string& tag) {
        return tag.starts_with("!--") && slug(tag.substr(0, tag.find('>'))) == "not-a-rule";
    });
}

/// With no blank line after an HTML tag, other programs show a heading as part of the HTML. It is
/// printed as a heading here, but no script has to cite it.
bool follows_html(const Source& source, int line) {
    for (std::string_view above; !(above = trim(source.line(--line))).empty();) {
        if (above.starts_with('<') && !above.starts_with("<!--")) return true;
        if (above.starts_with('#')) break;
    }
    return false;
}

/// A heading or an address. A reader of the PDF has none of the designer's files, so those are not.
std::string live_link(const MD_ATTRIBUTE& href) {
    const std::string target = replace_all(std::string(href.text, href.size), "&amp;", "&");
    if (target.starts_with('#')) {
        // Editors write "#r%C3%A8gles" for a heading with an accent.
        const Owned<char, g_free> plain(g_uri_unescape_string(target.c_str(), nullptr));
        return '#' +
               slug(plain && g_utf8_validate(plain.get(), -1, nullptr) ? plain.get() : target);
    }
    const bool is_address = target.starts_with("http://") || target.starts_with("https://") ||
                            target.starts_with("mailto:");
    return is_address ? target : "";
}

/// CommonMark with tables. HTML comments are dropped; `<b>`, `<i>` and `<br>` format, and any
/// other HTML stays as text.
constexpr std::size_t longest_rulebook = 2 * mebibyte;
constexpr int most_table_cells = 50'000;

class RulebookParser {
public:
    explicit RulebookParser(SourcePtr source) : source_(std::move(source)) {}

    bool has_too_many_cells() const { return cells_ > most_table_cells; }

    Rulebook parse() {
        MD_PARSER parser{};
        parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTMLBLOCKS;
        parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
            return static_cast<RulebookParser*>(self)->enter(type, detail), 0;
        };
        parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) {
            auto& rulebook = *static_cast<RulebookParser*>(self);
            rulebook.leave(type);
            return rulebook.has_too_many_cells() ? -1 : 0;
        };
        parser.enter_span = [](MD_SPANTYPE type, void* detail, void* self) {
            return static_cast<RulebookParser*>(self)->span(type, detail, 1), 0;
        };
        parser.leave_span = [](MD_SPANTYPE type, void* detail, void* self) {
            return static_cast<RulebookParser*>(self)->span(type, detail, -1), 0;
        };
        parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
            return static_cast<RulebookParser*>(self)->text(type, {text, size}), 0;
        };
        prepare_text();
        md_parse(text_.data(), static_cast<MD_SIZE>(text_.size()), &parser, this);
        return {source_, std::move(headings_),
                std::make_shared<const std::vector<RulebookBlock>>(std::move(blocks_))};
    }

private:
    /// Comments go before parsing, as one may hold blank lines and whole sections.
    void prepare_text() {
        const std::string_view whole = source_->text();
        bool in_code = false;
        for (std::size_t at = 0; at < whole.size();) {
            const bool opens = !in_code && whole.substr(at).starts_with("<!--");
            if (const auto end = opens ? whole.find("-->", at + 2) : whole.npos;
                end != whole.npos) {
                line_ends_.insert(line_ends_.end(), std::count(&whole[at], &whole[end], '\n'),
                                  text_.size());
                at = end + 3;
                continue;
            }
            if (whole[at] == '`') in_code = !in_code;
            if (whole.substr(at).starts_with("\n\n")) in_code = false;
            if (whole[at] == '-' && !in_code && underlines_a_table(whole, at)) text_ += "--";
            const bool is_padded = needs_padding(whole, at);
            text_ += is_padded ? fmt::format("{0}**{0}", bold_padding) : std::string(1, whole[at]);
            if (whole[at] == '\n') line_ends_.push_back(text_.size());
            at += is_padded ? 2 : 1;
        }
    }

    void flush() {
        const auto is_blank = [](auto& span) { return !span.picture && trim(span.text).empty(); };
        if (!std::ranges::all_of(spans_, is_blank)) {
            blocks_.push_back({.level = static_cast<int>(lists_.size()),
                               .marker = std::exchange(marker_, {}),
                               .text = std::move(spans_)});
        }
        spans_.clear();
        bold_ = italic_ = 0;
    }

    void enter(MD_BLOCKTYPE type, void* detail) {
        flush();
        if (type == MD_BLOCK_QUOTE && quotes_++ == 0) blocks_.push_back({BlockType::quote_start});
        if (type == MD_BLOCK_HR) blocks_.push_back({BlockType::rule});
        if (type == MD_BLOCK_TABLE) blocks_.push_back({BlockType::table});
        if (type == MD_BLOCK_TR) blocks_.back().rows.emplace_back();
        if (type == MD_BLOCK_CODE) ++code_;
        if (type == MD_BLOCK_UL) lists_.emplace_back();
        if (type == MD_BLOCK_OL)
            lists_.emplace_back(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start);
        if (type == MD_BLOCK_LI) {
            auto& number = lists_.back();
            marker_ = number ? std::to_string((*number)++) + '.' : lists_.size() > 1 ? "–" : "•";
        }
        if (type == MD_BLOCK_H) {
            const auto level = static_cast<int>(static_cast<MD_BLOCK_H_DETAIL*>(detail)->level);
            blocks_.push_back({BlockType::heading, level});
            title_.emplace();
        }
        if (type == MD_BLOCK_TH) {
            const MD_ALIGN align = static_cast<MD_BLOCK_TD_DETAIL*>(detail)->align;
            blocks_.back().aligns.push_back(static_cast<RulebookBlock::ColumnAlign>(align));
        }
    }

    void end_heading(RulebookBlock& block) {
        block.text = std::exchange(spans_, {});
        const std::string title(
            trim(replace_all(replace_all(*title_, bold_padding, ""), "~~", "")));
        title_.reset();
        if (block.level <= exempt_below_) exempt_below_ = 0;
        if (exempt_below_ == 0 && says_not_a_rule(source_->line(line_)))
            exempt_below_ = block.level;
        if (slug(title).empty()) return;
        const bool is_rule = exempt_below_ == 0 && !follows_html(*source_, line_);
        headings_.push_back({slug(title), title, block.level, is_rule, {source_, line_}});
    }

    void leave(MD_BLOCKTYPE type) {
        if (type == MD_BLOCK_H) end_heading(blocks_.back());
        if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
            ++cells_;
            blocks_.back().rows.back().push_back(std::exchange(spans_, {}));
        }
        if (type == MD_BLOCK_CODE) {
            --code_;
            if (!spans_.empty() && spans_.back().text.ends_with('\n'))
                spans_.back().text.pop_back();
        }
        flush();
        if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) lists_.pop_back();
        if (type == MD_BLOCK_QUOTE && --quotes_ == 0) blocks_.push_back({BlockType::quote_end});
    }

    void span(MD_SPANTYPE type, void* detail, int step) {
        if (type == MD_SPAN_STRONG) bold_ += step;
        if (type == MD_SPAN_EM) italic_ += step;
        if (type == MD_SPAN_CODE) code_ += step;
        if (type == MD_SPAN_IMG) pictures_ += step;
        if (type == MD_SPAN_IMG && pictures_ == 1 && step > 0) {
            const MD_ATTRIBUTE& file = static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src;
            const std::string_view typed(file.text, file.size);
            note_line(typed);
            spans_.push_back({.picture = std::string(typed), .line = line_});
        }
        if (type == MD_SPAN_A && step > 0)
            link_ = live_link(static_cast<MD_SPAN_A_DETAIL*>(detail)->href);
        if (type == MD_SPAN_A && step < 0) {
            // Paper cannot be clicked, so an address is shown, unless it is the link's own text.
            const MD_ATTRIBUTE& link = static_cast<MD_SPAN_A_DETAIL*>(detail)->href;
            const std::string address(link.text, link.size);
            if (address.starts_with("http") &&
                (spans_.empty() || !spans_.back().text.ends_with(address))) {
                add(" (" + address + ')');
            }
            link_.clear();
        }
    }

    /// Line breaks and the like come as md4c's own strings, rather than as parts of the text.
    void note_line(std::string_view part) {
        const std::less<> before;
        if (before(part.data(), text_.data()) ||
            !before(part.data(), text_.data() + text_.size())) {
            return;
        }
        const auto offset = static_cast<std::size_t>(part.data() - text_.data());
        line_ =
            1 + static_cast<int>(std::ranges::upper_bound(line_ends_, offset) - line_ends_.begin());
    }

    void html(std::string_view tag) {
        const std::string name = slug(tag);
        const int step = tag.starts_with("</") ? -1 : 1;
        if (name == "br") {
            add("\n");
        } else if (name == "b" || name == "strong") {
            bold_ += step;
        } else if (name == "i" || name == "em") {
            italic_ += step;
        } else {
            add(tag);
        }
    }

    void text(MD_TEXTTYPE type, std::string_view part) {
        note_line(part);
        // Scripts cite a heading by its words as typed, without the tags and addresses in print.
        if (title_ && type != MD_TEXT_HTML) *title_ += part == "&amp;" ? "&" : part;
        switch (type) {
        case MD_TEXT_BR: return add("\n");
        case MD_TEXT_SOFTBR:
            return add(!spans_.empty() && ends_without_spaces(spans_.back().text) ? "" : " ");
        case MD_TEXT_ENTITY: return add(decode_entity(part));
        case MD_TEXT_HTML: return html(part);
        case MD_TEXT_NULLCHAR: return;
        default: return add(part);
        }
    }

    void add(std::string_view part) {
        const RulebookSpan next{"", bold_ > 0, italic_ > 0, code_ > 0, std::nullopt, line_, link_};
        const auto continues = [&](const RulebookSpan& last) {
            return !last.picture && last.bold == next.bold && last.italic == next.italic &&
                   last.code == next.code && last.link == next.link &&
                   (last.line == next.line || next.code);
        };
        if (pictures_ == 0 && (spans_.empty() || !continues(spans_.back()))) spans_.push_back(next);
        spans_.back().text += replace_all(std::string(part), bold_padding, "");
    }

    SourcePtr source_;
    int cells_ = 0;
    std::string text_;
    std::vector<std::size_t> line_ends_; ///< in `text_`, for each line of the source
    std::vector<Heading> headings_;
    std::optional<std::string> title_; ///< of the heading that is being read
    int exempt_below_ = 0;             ///< the level of the "not a rule" heading that we are under
    std::vector<RulebookBlock> blocks_;
    RulebookText spans_;
    std::vector<std::optional<unsigned>> lists_; ///< the next number of each that is numbered
    std::string marker_, link_;
    int line_ = 1;
    int bold_ = 0, italic_ = 0, code_ = 0, pictures_ = 0, quotes_ = 0;
};

} // namespace

std::optional<Rulebook> read_rulebook(Game& game, KeyReader& keys, Diagnostics& diagnostics) {
    const SourcePtr source = read_source_at(game, keys, "rulebook", diagnostics);
    if (!source) return std::nullopt;
    if (source->text().size() > longest_rulebook) {
        diagnostics.refuse(
            Code::too_large,
            fmt::format("this rulebook is larger than {} MiB", longest_rulebook / mebibyte),
            {source}, "keep its pictures in files of their own, and name those in it");
        return std::nullopt;
    }
    RulebookParser parser(source);
    Rulebook rulebook = parser.parse();
    if (!parser.has_too_many_cells()) return rulebook;
    diagnostics.refuse(Code::too_large,
                       "this rulebook's tables have more than " + counted(most_table_cells, "cell"),
                       {source}, "leave out the longest table");
    return std::nullopt;
}

} // namespace playproof::load
