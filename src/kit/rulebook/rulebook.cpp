#include "kit/rulebook.hpp"

#include "base/text.hpp"
#include "kit/markdown.hpp"
#include "kit/rulebook/game_facts.hpp"
#include "sheet/booklet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace playproof::kit {
namespace {

using markdown::Block;

class RulebookSetter {
public:
    RulebookSetter(const Kit& kit, SourcePtr source, const std::string& language, Size page,
                   double scale)
        : kit_(kit), source_(std::move(source)), language_(language), facts_(kit, language),
          type_(kit, page, std::max(1, static_cast<int>(page.width / 92_mm)), language, scale) {}

    KitPart set() {
        const std::vector<Block> blocks = markdown::parse(*source_);
        const bool has_title =
            !blocks.empty() && blocks[0].kind == Block::Kind::heading && blocks[0].level == 1;
        const std::string name = kit_.game_name(language_);
        type_.title(kit_.edition(), has_title ? line_of(blocks[0].runs) : plain(name),
                    kit_.about(language_));
        for (const Block& block : std::span(blocks).subspan(has_title ? 1 : 0)) add(block);
        return type_.finish(std::string(trim(name + ' ' + kit_.edition())));
    }

private:
    typeset::RichText text_of(const markdown::Run& run) {
        const Place place{source_, run.line};
        type_.at(place);
        const typeset::Span span{.text = run.text, .bold = run.bold, .italic = run.italic};
        if (run.code) return {{.text = run.text, .font = "Noto Sans Mono"}};
        return run.text.empty() ? typeset::RichText() : facts_.fill_in(span, place);
    }

    /// For a heading or a cell, where a picture file stands in the line as an icon does.
    typeset::RichText line_of(const markdown::Runs& runs) {
        typeset::RichText text;
        for (const markdown::Run& run : runs) {
            const Place place{source_, run.line};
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
    void add_paragraph(const Block& block) {
        std::string marker = block.marker;
        for (auto run = block.runs.begin(); run != block.runs.end();) {
            const auto pictures =
                std::find_if(run, block.runs.end(), [](auto& each) { return !!each.picture; });
            if (pictures != run) {
                type_.paragraph(line_of({run, pictures}), block.level, std::exchange(marker, {}));
            }
            std::vector<Illustration> row;
            for (run = pictures; run != block.runs.end(); ++run) {
                if (!run->picture && !trim(run->text).empty()) break;
                if (!run->picture) continue;
                if (auto figure = facts_.figure(*run->picture, {source_, run->line})) {
                    figure->caption = text_of(*run);
                    row.push_back(std::move(*figure));
                }
            }
            type_.figures(row);
        }
    }

    void add_table(const Block& block) {
        TextTable table{.aligns = block.aligns};
        for (const auto& row : block.rows) {
            auto& cells = table.rows.emplace_back();
            for (const markdown::Runs& cell : row) cells.push_back(line_of(cell));
        }
        type_.table(table);
    }

    void add(const Block& block) {
        switch (block.kind) {
        case Block::Kind::paragraph: return add_paragraph(block);
        case Block::Kind::heading: return type_.heading(block.level, line_of(block.runs));
        case Block::Kind::rule: return type_.rule();
        case Block::Kind::table: return add_table(block);
        case Block::Kind::quote_start: return type_.begin_box();
        case Block::Kind::quote_end: return type_.end_box();
        }
    }

    const Kit& kit_;
    SourcePtr source_;
    std::string language_;
    GameFacts facts_;
    Typesetter type_;
};

void report_untranslated(const Kit& kit, const std::string& language) {
    const std::string message = fmt::format("the rulebook has no translation into {}", language);
    if (std::ranges::count(kit.diagnostics.all(), message, &Diagnostic::message) > 0) return;
    kit.diagnostics.warn(
        Code::missing_translation, message, {kit.game.rulebook->source},
        fmt::format("add rulebook = \"...\" under [game] in lang/{}.toml", language));
}

/// The rulebook of each language on pages of that size. A language that was asked for and has
/// none gets the game's own.
std::vector<KitPart> set_rulebooks(const Kit& kit, Size page, std::size_t pages_on_a_sheet) {
    std::vector<KitPart> parts;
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
        KitPart part = RulebookSetter(kit, rulebook->source, language, page, 1).set();
        // Slightly smaller type is better than a sheet for the last few lines.
        if (part.pages.size() > 1 && part.pages.size() % pages_on_a_sheet == 1) {
            KitPart tighter = RulebookSetter(kit, rulebook->source, language, page, 0.93).set();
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

std::vector<KitPart> rulebook_parts(const Kit& kit) {
    std::vector<KitPart> parts = set_rulebooks(kit, kit.paper(), 2);
    for (KitPart& part : parts) part.advice = "Plain paper.";
    return parts;
}

std::vector<KitPart> booklet_parts(const Kit& kit) {
    std::vector<KitPart> parts = set_rulebooks(kit, sheet::booklet_page(kit.paper()), 4);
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

} // namespace playproof::kit
