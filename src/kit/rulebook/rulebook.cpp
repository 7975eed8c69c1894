#include "kit/rulebook/rulebook.hpp"

#include "base/text.hpp"
#include "kit/pieces.hpp"
#include "kit/rulebook/game_facts.hpp"
#include "kit/rulebook/links.hpp"
#include "kit/wording.hpp"
#include "sheet/booklet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace playproof::kit {
namespace {

using Type = RulebookBlock::Type;

/// No heading's name has a space.
constexpr const char* top_anchor = "the top";

class RulebookSetter {
public:
    /// `anchors` has where an earlier setting put the headings, and gets where this one does.
    RulebookSetter(const Kit& kit, const Rulebook& rulebook, const std::string& language, Size page,
                   double scale, Anchors& anchors)
        : kit_(kit), rulebook_(rulebook), anchors_(anchors), language_(language),
          facts_(kit, language, "the rulebook"),
          type_(kit, page, std::max(1, static_cast<int>(page.width / 92_mm)), language, scale) {}

    KitPart set() {
        const std::vector<RulebookBlock>& blocks = *rulebook_.blocks;
        name_headings();
        const bool has_title =
            !blocks.empty() && blocks[0].type == Type::heading && blocks[0].level == 1;
        const std::string name = kit_.game_name(language_);
        type_.title(kit_.edition(), has_title ? line_of(blocks[0].text) : plain(name),
                    kit_.about(language_));
        report_untranslated_about(kit_, language_);
        type_.anchor(top_anchor);
        if (has_title) type_.anchor(names_.at(&blocks.front()));
        for (const RulebookBlock& block : std::span(blocks).subspan(has_title ? 1 : 0)) add(block);
        KitPart part = type_.finish(std::string(trim(name + ' ' + kit_.edition())));
        anchors_ = join_links(part.pages);
        return part;
    }

    bool has_contents() const { return has_contents_; }

private:
    /// Each heading's block and anchor. Of several with one title, the later ones are numbered.
    void name_headings() {
        std::map<std::string, int> seen;
        for (const RulebookBlock& block : *rulebook_.blocks) {
            if (block.type != Type::heading) continue;
            std::string title;
            for (const RulebookSpan& run : block.text) title += run.text;
            const int before = seen[slug(title)]++;
            names_[&block] = before == 0 ? slug(title) : fmt::format("{}-{}", slug(title), before);
            known_.insert(names_[&block]);
        }
    }

    /// Where the link leads. Empty if nowhere, so that it is set as plain text.
    std::string target_of(const std::string& link, const Place& place) const {
        if (!link.starts_with('#')) return link;
        const std::string name = link.substr(1);
        if (known_.contains(name)) return link;
        // Web sites drop the stop of "1.2 Setup", where a heading's name here has a hyphen.
        for (const std::string& heading : known_) {
            if (replace_all(heading, "-", "") == replace_all(name, "-", "")) return '#' + heading;
        }
        if (name.empty() || name == "top") return std::string("#") + top_anchor;
        kit_.diagnostics.note(Code::unknown_reference,
                              fmt::format("no heading is \"{}\", so this is not made a link", name),
                              place, suggest(name, {known_.begin(), known_.end()}));
        return "";
    }

    /// The headings after it, of the two highest levels.
    void add_contents(const RulebookBlock& here) {
        if (std::exchange(has_contents_, true)) return add_paragraph(here);
        int highest = 6;
        for (auto each = names_.upper_bound(&here); each != names_.end(); ++each)
            highest = std::min(highest, each->first->level);
        for (auto each = names_.upper_bound(&here); each != names_.end(); ++each) {
            const auto& [block, name] = *each;
            if (block->level <= highest + 1)
                type_.contents_line(block->level - highest, line_of(block->text), name,
                                    anchors_[name].page);
        }
    }

    void add_glossary() {
        for (auto& [word, meaning] : kit_.composer.glossary(language_, kit_.diagnostics)) {
            word.push_back({"\u2002"});
            word.insert(word.end(), meaning.begin(), meaning.end());
            type_.paragraph(word);
        }
    }

    /// Whether the paragraph is that name in braces and no more. An option of that name comes
    /// first.
    bool calls_for(const RulebookBlock& block, const std::string& name) const {
        return block.text.size() == 1 && !block.text[0].code && !block.text[0].picture &&
               trim(block.text[0].text) == '{' + name + '}' && !kit_.game.option(name);
    }

    typeset::RichText text_of(const RulebookSpan& run) {
        const Place place{rulebook_.source, run.line};
        type_.at(place);
        const std::string link = target_of(run.link, place);
        typeset::Span span{.text = run.text, .bold = run.bold, .italic = run.italic, .link = link};
        if (!link.empty()) span.colour = Theme(kit_.settings).accent;
        if (run.code) return {{.text = run.text, .font = "Noto Sans Mono", .link = link}};
        return run.text.empty() ? typeset::RichText() : facts_.fill_in(span, place);
    }

    /// For a heading or a cell, where a picture file stands in the line as an icon does.
    typeset::RichText line_of(const RulebookText& runs) {
        typeset::RichText text;
        for (const RulebookSpan& run : runs) {
            const Place place{rulebook_.source, run.line};
            const auto figure = run.picture ? facts_.figure(*run.picture, place) : std::nullopt;
            if (figure && figure->picture) {
                text.push_back({.icon = figure->picture});
                continue;
            }
            if (figure) {
                kit_.diagnostics.warn(Code::misplaced_picture,
                                      "a heading or a table cannot hold a card's picture, so its "
                                      "caption is printed instead",
                                      place, "put the picture in a paragraph");
            }
            for (typeset::Span& span : text_of(run)) text.push_back(std::move(span));
        }
        return text;
    }

    /// Pictures that follow each other stand in a row, between the text before and after them.
    void add_paragraph(const RulebookBlock& block) {
        std::string marker = block.marker;
        for (auto run = block.text.begin(); run != block.text.end();) {
            const auto pictures =
                std::find_if(run, block.text.end(), [](auto& each) { return !!each.picture; });
            if (pictures != run) {
                type_.paragraph(line_of({run, pictures}), block.level, std::exchange(marker, {}));
            }
            std::vector<Illustration> row;
            for (run = pictures; run != block.text.end(); ++run) {
                if (!run->picture && !trim(run->text).empty()) break;
                if (!run->picture) continue;
                if (auto figure = facts_.figure(*run->picture, {rulebook_.source, run->line})) {
                    figure->caption = text_of(*run);
                    row.push_back(std::move(*figure));
                }
            }
            type_.figures(row);
        }
    }

    void add_table(const RulebookBlock& block) {
        using typeset::Align;
        constexpr std::array aligns{Align::start, Align::left, Align::centre, Align::right};
        TextTable table;
        for (const auto align : block.aligns)
            table.aligns.push_back(aligns.at(static_cast<std::size_t>(align)));
        for (const auto& row : block.rows) {
            auto& cells = table.rows.emplace_back();
            for (const RulebookText& cell : row) cells.push_back(line_of(cell));
        }
        type_.table(table);
    }

    void add(const RulebookBlock& block) {
        const bool is_paragraph = block.type == Type::paragraph;
        if (is_paragraph && calls_for(block, "contents")) return add_contents(block);
        if (is_paragraph && calls_for(block, "glossary") && !kit_.game.vocabulary.keywords.empty())
            return add_glossary();
        switch (block.type) {
        case Type::paragraph: return add_paragraph(block);
        case Type::heading:
            type_.heading(block.level, line_of(block.text));
            return type_.anchor(names_.at(&block));
        case Type::rule: return type_.rule();
        case Type::table: return add_table(block);
        case Type::quote_start: return type_.begin_box();
        case Type::quote_end: return type_.end_box();
        }
    }

    const Kit& kit_;
    const Rulebook& rulebook_;
    Anchors& anchors_;
    std::string language_;
    GameFacts facts_;
    Typesetter type_;
    std::map<const RulebookBlock*, std::string> names_;
    std::set<std::string> known_;
    bool has_contents_ = false;
};

/// A list of contents takes the same room whatever its numbers, so a second setting has them right.
KitPart set_rulebook(const Kit& kit, const Rulebook& rulebook, const std::string& language,
                     Size page, double scale) {
    Anchors anchors;
    RulebookSetter first(kit, rulebook, language, page, scale, anchors);
    KitPart part = first.set();
    if (first.has_contents())
        part = RulebookSetter(kit, rulebook, language, page, scale, anchors).set();
    return part;
}

/// The rulebook and the booklet both say so, and the repeat is dropped with all others.
void report_untranslated(const Kit& kit, const std::string& language) {
    kit.diagnostics.warn(
        Code::missing_translation, fmt::format("the rulebook has no translation into {}", language),
        {kit.game.rulebook->source},
        fmt::format("add rulebook = \"...\" under [game] in lang/{}.toml", language));
}

/// The rulebook of each language on pages of that size. A language that was asked for and has
/// none gets the game's own.
Parts set_rulebooks(const Kit& kit, Size page, std::size_t pages_on_a_sheet) {
    Parts parts;
    for (std::string language : kit.languages()) {
        const Translation* translation = kit.game.translation(language);
        if (translation && !translation->rulebook) {
            if (kit.only_language.empty()) continue;
            if (kit.game.rulebook) report_untranslated(kit, language);
            translation = nullptr;
            language = kit.game.languages.front();
        }
        const auto& rulebook = translation ? translation->rulebook : kit.game.rulebook;
        if (!rulebook) continue;
        KitPart part = set_rulebook(kit, *rulebook, language, page, 1);
        // Slightly smaller type is better than a sheet for the last few lines.
        if (part.pages.size() > 1 && part.pages.size() % pages_on_a_sheet == 1) {
            KitPart tighter = set_rulebook(kit, *rulebook, language, page, 0.93);
            if (tighter.pages.size() < part.pages.size()) part = std::move(tighter);
        }
        part.name = translation ? "rulebook-" + slug(language) : "rulebook";
        part.title = translation ? fmt::format("Rulebook ({})", language) : "Rulebook";
        parts.push_back(std::move(part));
    }
    return parts;
}

pdf::Page spread_page(const sheet::BookletSpread& spread, const std::vector<pdf::Page>& pages,
                      Size paper) {
    pdf::Page page{.size = paper.turned()};
    const auto turn =
        centred_on(page.size, sheet::whole(page.size).centre(), spread.upside_down * 180);
    const auto add = [&](std::optional<std::size_t> number, Length x) {
        if (!number) return;
        page.layers.push_back(pages[*number].layers.front());
        page.layers.back().transform = face::Transform::move({x, {}}).then(turn);
    };
    add(spread.left, {});
    add(spread.right, page.size.width / 2);
    return page;
}

} // namespace

std::vector<pdf::Page> rulebook_on(const Kit& kit, Size page) {
    Parts parts = set_rulebooks(kit, page, 1);
    return parts.empty() ? std::vector<pdf::Page>() : std::move(parts.front().pages);
}

std::vector<face::FacePtr> rulebook_faces(const Kit& kit, Size trim) {
    std::vector<face::FacePtr> faces;
    for (const pdf::Page& page : rulebook_on(kit, trim)) {
        Drawing drawing(kit);
        drawing.fill(face::Path::rectangle(sheet::whole(trim).grown(face::full_bleed)),
                     face::white);
        drawing.add(page.layers.front().face->items);
        faces.push_back(std::make_shared<const face::Face>(
            face::Face{.size = trim, .shape = Shape::oblong, .items = drawing.take()}));
    }
    return faces;
}

Parts rulebook_parts(const Kit& kit, const PrintList& /*entries*/) {
    Parts parts = set_rulebooks(kit, kit.paper(), 2);
    for (KitPart& part : parts) part.advice = kit.say("Plain paper.");
    return parts;
}

Parts booklet_parts(const Kit& kit, const PrintList& /*entries*/) {
    Parts parts = set_rulebooks(kit, sheet::booklet_page(kit.paper()), 4);
    for (KitPart& part : parts) {
        const std::vector<pdf::Page> halves = std::exchange(part.pages, {});
        for (const auto& spread : sheet::booklet_spreads(halves.size(), kit.settings.sheet.flip)) {
            pdf::Page page = spread_page(spread, halves, kit.paper());
            if (!page.layers.empty()) part.pages.push_back(std::move(page));
        }
        part.name += "-booklet";
        part.title += " as a booklet";
        part.bookmarks.clear();
        part.sides = part.pages.size() > 1 ? sheet::Sides::duplex : sheet::Sides::fronts;
        part.advice = kit.say("In place of the rulebook: fold and staple.");
        part.in_combined = false;
    }
    return parts;
}

void check_rulebooks(layout::Composer& composer, Diagnostics& diagnostics) {
    if (!composer.game().rulebook) return;
    Diagnostics found;
    Kit kit(composer, {}, "", found);
    kit.has_checked_cards = true;
    set_rulebooks(kit, kit.paper(), 2);
    found.drop_repeats();
    diagnostics.append(found);
}

} // namespace playproof::kit
