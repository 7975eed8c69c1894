#include "kit/pages/layout_pages.hpp"

#include "base/text.hpp"
#include "kit/pages/page_names.hpp"
#include "layout/file/layout_file.hpp"
#include "preflight/face_check.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

/// No paper holds more, so no more are ever tried on one page.
constexpr std::size_t most_on_a_page = 200;
/// Further pages repeat the first ones' look.
constexpr int most_faces_checked = 12;

/// The cards that a page shows have been checked at their own size.
face::Items without_cards(const face::Items& items) {
    face::Items kept;
    for (const face::Item& item : items) {
        if (std::holds_alternative<face::FaceItem>(item.what)) continue;
        kept.push_back(item);
        if (auto* group = std::get_if<face::GroupItem>(&kept.back().what))
            group->items = without_cards(group->items);
    }
    return kept;
}

Diagnostics look_over(const face::Face& face, Length bleed) {
    Diagnostics seen;
    render::Painter painter;
    const face::Face bare{face.size, face.shape, without_cards(face.items)};
    try {
        preflight::FaceCheck(bare, painter, seen).run(bleed, face::safe_margin);
    } catch (const Failure& failure) {
        seen.add(failure.diagnostic());
    }
    // A thin box leaves the built-in layout no choice in these.
    std::erase_if(seen.all(), [](const Diagnostic& finding) {
        return layout::is_built_in(finding.place) &&
               (finding.code == Code::small_text || finding.code == Code::outside_safe_zone);
    });
    return seen;
}

/// The largest number up to `most` that fits, given that 0 does. The search starts at `guess`.
std::size_t most_that_fit(std::size_t guess, std::size_t most,
                          const std::function<bool(std::size_t)>& fits) {
    std::size_t enough = 0, too_many = most + 1;
    for (std::size_t step = 1; too_many - enough > 1; step *= 2) {
        const std::size_t tried = std::clamp(guess, enough + 1, too_many - 1);
        (fits(tried) ? enough : too_many) = tried;
        guess = too_many > most ? enough + step : (enough + too_many) / 2;
    }
    return enough;
}

} // namespace

PageMaker::PageMaker(const Kit& kit, const PrintList& entries, LayoutRef layout, std::string what,
                     std::size_t most_cards)
    : kit_(kit), entries_(entries), layout_(std::move(layout)), what_(std::move(what)),
      facts_(kit, kit.language(), what_), names_(page_names(kit, entries, most_cards)) {}

face::FacePtr PageMaker::card_named(const std::string& name, const Place& place) const {
    const bool has_side = name.starts_with("card:") || name.starts_with("back:");
    for (const PrintEntry& entry : entries_) {
        if (name.starts_with(entry.deck->id) && name == entry.deck->id + '/' + entry.card->id)
            return entry.front;
    }
    const auto figure = facts_.figure(has_side ? name : "card:" + name, place);
    return figure ? figure->face : nullptr;
}

layout::LaidPage PageMaker::lay_out(Size size) {
    set("page_width", size.width.mm());
    set("page_height", size.height.mm());
    return kit_.composer.page(
        {layout_, size, kit_.language(), names_.map(),
         [&](const std::string& name, const Place& place) { return facts_.quote(name, place); },
         [&](const std::string& name, const Place& place) { return card_named(name, place); },
         [&](const std::string& phrase) { return kit_.say(phrase); }});
}

layout::LaidPage PageMaker::lay_out(const Value::Map& lists, Share share, std::size_t page,
                                    std::size_t pages) {
    std::size_t index = 0;
    for (const Value::Entry& list : lists) {
        Value::List shown;
        for (const Value& item : list.value.list()) {
            if (index >= share.first && index < share.first + share.count) shown.push_back(item);
            ++index;
        }
        set(list.key, std::move(shown));
    }
    set("page", page);
    set("pages", pages);
    return lay_out(kit_.paper());
}

std::vector<PageMaker::Share> PageMaker::share_out(const Value::Map& lists, std::size_t total) {
    std::vector<Share> shares;
    layout::LaidPage bare;
    for (std::size_t first = 0; first < total; first += shares.back().count) {
        const std::size_t page = shares.size() + 1, left = total - first;
        // More pages cannot cure what overflows, or is left off, without any item.
        if (page <= 2) bare = lay_out(lists, {first, 0}, page, page + 1);
        const auto fits = [&](std::size_t count) {
            const layout::LaidPage laid = lay_out(lists, {first, count}, page, page + 1);
            return !laid.overflows && laid.face->left_off.size() <= bare.face->left_off.size();
        };
        if (page <= 2 && bare.overflows) {
            shares.push_back({first, std::min(left, most_on_a_page)});
            continue;
        }
        const std::size_t count = most_that_fit(page > 2 ? shares.back().count : 16,
                                                std::min(left, most_on_a_page), fits);
        shares.push_back({first, page == 1 ? count : std::max<std::size_t>(count, 1)});
    }
    return shares;
}

void PageMaker::report(const layout::LaidPage& laid, Length bleed) {
    std::vector<Diagnostic> found = laid.face->findings;
    if (is_own() && laid.is_readable && ++faces_checked_ <= most_faces_checked)
        std::ranges::copy(look_over(*laid.face, bleed).all(), std::back_inserter(found));
    for (Diagnostic& finding : found) {
        if (laid.is_readable) finding.context = what_;
        if (layout::is_built_in(finding.place)) {
            finding.place = is_own() ? place_of_file(layout_.file) : kit_.game.place;
            finding.message = what_ + ": " + finding.message;
        }
        const bool overflows =
            finding.code == Code::text_overflow || finding.code == Code::group_overflow;
        if (overflows && !is_own()) {
            if (!must_fit_) finding.severity = Severity::note;
            finding.hint = "shorten the text, or name a layout of your own under [print.layouts]";
        }
        kit_.diagnostics.add(std::move(finding));
    }
    std::vector<std::string> left_off;
    for (const std::string& id : laid.face->left_off) {
        const std::string name = id == "showcase" ? "its art and cards" : '"' + id + '"';
        if (std::ranges::count(left_off, name) == 0) left_off.push_back(name);
    }
    if (left_off.empty()) return;
    kit_.diagnostics.note(Code::columns_left_off,
                          what_ + " has no room for " + listed(left_off, "and"),
                          is_own() ? place_of_file(layout_.file) : kit_.game.place,
                          "shorten its text, or make room in a layout under [print.layouts]");
}

face::FacePtr PageMaker::face(Size size, Length bleed) {
    const layout::LaidPage laid = lay_out(size);
    report(laid, bleed);
    return laid.face;
}

pdf::Layer PageMaker::layer(face::FacePtr face, const face::Transform& transform,
                            face::Path clip) const {
    // The built-in layouts have colours of their own for low ink.
    const bool is_converted = kit_.settings.low_ink && (is_own() || kit_.settings.art);
    return {std::move(face), transform, std::move(clip), is_converted};
}

std::vector<pdf::Page> PageMaker::pages(const Value::Map& lists) {
    std::size_t total = 0;
    for (const Value::Entry& list : lists) total += list.value.list().size();
    std::vector<layout::LaidPage> laid{lay_out(lists, {0, std::min(total, most_on_a_page)}, 1, 1)};
    const bool is_full =
        laid[0].overflows || !laid[0].face->left_off.empty() || total > most_on_a_page;
    if (total > 0 && laid[0].is_readable && is_full) {
        laid.clear();
        const std::vector<Share> shares = share_out(lists, total);
        for (const Share& share : shares)
            laid.push_back(lay_out(lists, share, laid.size() + 1, shares.size()));
    }
    std::vector<pdf::Page> made;
    for (const layout::LaidPage& page : laid) {
        report(page, {});
        made.push_back({kit_.paper(), {layer(page.face)}});
    }
    return made;
}

} // namespace playproof::kit
