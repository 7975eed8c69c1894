#include "base/text.hpp"
#include "load/readers.hpp"

#include <md4c.h>

#include <functional>

namespace playproof::load {
namespace {

class OutlineReader {
public:
    explicit OutlineReader(SourcePtr source) : source_(std::move(source)) {}

    std::vector<Heading> read() {
        MD_PARSER parser{};
        parser.flags = MD_DIALECT_GITHUB;
        parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
            if (type == MD_BLOCK_H)
                from(self).enter(static_cast<MD_BLOCK_H_DETAIL*>(detail)->level);
            return 0;
        };
        parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) {
            if (type == MD_BLOCK_H) from(self).leave();
            return 0;
        };
        parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
        parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
            from(self).add(type, {text, size});
            return 0;
        };
        md_parse(source_->text().data(), static_cast<MD_SIZE>(source_->text().size()), &parser,
                 this);
        return std::move(headings_);
    }

private:
    static OutlineReader& from(void* self) { return *static_cast<OutlineReader*>(self); }

    void enter(unsigned level) {
        open_ = Heading{.level = static_cast<int>(level), .place = {source_}};
        if (open_->level <= exempt_below_) exempt_below_ = 0;
    }

    void add(MD_TEXTTYPE type, std::string_view text) {
        if (!open_) return;
        const std::string& whole = source_->text();
        // Line breaks come as md4c's own strings rather than as parts of the file.
        const std::less<> before;
        if (!before(text.data(), whole.data()) &&
            before(text.data(), whole.data() + whole.size())) {
            open_->place.line =
                source_->line_at(static_cast<std::size_t>(text.data() - whole.data()));
        }
        if (type != MD_TEXT_HTML) {
            open_->title += text == "&amp;" ? "&" : text;
        } else if (slug(text) == "not-a-rule" && exempt_below_ == 0) {
            exempt_below_ = open_->level;
        }
    }

    void leave() {
        open_->title = std::string(trim(open_->title));
        open_->id = slug(open_->title);
        open_->is_rule = exempt_below_ == 0;
        if (!open_->id.empty()) headings_.push_back(std::move(*open_));
        open_.reset();
    }

    SourcePtr source_;
    std::vector<Heading> headings_;
    std::optional<Heading> open_;
    int exempt_below_ = 0; ///< the level of the marked heading that we are under
};

} // namespace

std::optional<Rulebook> read_rulebook(Game& game, TableReader& keys, Diagnostics& diagnostics) {
    const SourcePtr source = read_source_at(game, keys, "rulebook", diagnostics);
    if (!source) return std::nullopt;
    return Rulebook{source, OutlineReader(source).read()};
}

} // namespace playproof::load
