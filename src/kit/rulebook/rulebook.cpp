#include "kit/parts.hpp"

#include "base/text.hpp"
#include "kit/rulebook/game_facts.hpp"
#include "sheet/booklet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace playproof::kit {
namespace {

using Type = RulebookBlock::Type;

class RulebookSetter {
public:
    RulebookSetter(const Kit& kit, const Rulebook& rulebook, const std::string& language, Size page,
                   double scale)
        : kit_(kit), rulebook_(rulebook), language_(language), facts_(kit, language),
          type_(kit, page, std::max(1, static_cast<int>(page.width / 92_mm)), language, scale) {}

    KitPart set() {
        const std::vector<RulebookBlock>& blocks = *rulebook_.blocks;
        const bool has_title =
            !blocks.empty() && blocks[0].type == Type::heading && blocks[0].level == 1;
        const std::string name = kit_.game_name(language_);
        type_.title(kit_.edition(), has_title ? line_of(blocks[0].text) : plain(name),
                    kit_.about(language_));
        for (const RulebookBlock& block : std::span(blocks).subspan(has_title ? 1 : 0)) add(block);
        return type_.finish(std::string(trim(name + ' ' + kit_.edition())));
    }

private:
    typeset::RichText text_of(const RulebookSpan& run) {
        const Place place{rulebook_.source, run.line};
        type_.at(place);
        const typeset::Span span{.text = run.text, .bold = run.bold, .italic = run.italic};
        if (run.code) return {{.text = run.text, .font = "Noto Sans Mono"}};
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
        switch (block.type) {
        case Type::paragraph: return add_paragraph(block);
        case Type::heading: return type_.heading(block.level, line_of(block.text));
        case Type::rule: return type_.rule();
        case Type::table: return add_table(block);
        case Type::quote_start: return type_.begin_box();
        case Type::quote_end: return type_.end_box();
        }
    }

    const Kit& kit_;
    const Rulebook& rulebook_;
    std::string language_;
    GameFacts facts_;
    Typesetter type_;
};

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
        KitPart part = RulebookSetter(kit, *rulebook, language, page, 1).set();
        // Slightly smaller type is better than a sheet for the last few lines.
        if (part.pages.size() > 1 && part.pages.size() % pages_on_a_sheet == 1) {
            KitPart tighter = RulebookSetter(kit, *rulebook, language, page, 0.93).set();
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

Parts rulebook_parts(const Kit& kit, const PrintList& /*entries*/) {
    Parts parts = set_rulebooks(kit, kit.paper(), 2);
    for (KitPart& part : parts) part.advice = "Plain paper.";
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
        part.advice = "In place of the rulebook: fold and staple.";
        part.in_combined = false;
    }
    return parts;
}

void check_rulebooks(layout::Composer& composer, Diagnostics& diagnostics) {
    if (!composer.game().rulebook) return;
    Diagnostics found;
    Kit kit(composer, {}, "", found);
    kit.has_checked_cards = true;
    rulebook_parts(kit, {});
    found.drop_repeats();
    diagnostics.append(found);
}

} // namespace playproof::kit
