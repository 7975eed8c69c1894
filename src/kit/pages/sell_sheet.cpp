#include "kit/pages/layout_pages.hpp"
#include "kit/pages/own_lines.hpp"
#include "kit/pages/page_names.hpp"
#include "kit/wording.hpp"
#include "typeset/card_text.hpp"

namespace playproof::kit {
namespace {

/// The sheet is one page, so a long list ends in a count of the rest.
Value::List contents_lines(const Kit& kit, const PrintList& entries) {
    constexpr std::size_t most_lines = 12;
    const Value::List components = components_in(kit, entries);
    Value::List lines;
    for (const Value& component : components) {
        if (components.size() > most_lines && lines.size() + 1 == most_lines) {
            const std::string rest = std::to_string(components.size() - lines.size());
            lines.emplace_back(
                Value::Map{{"count", "+"}, {"name", kit.say("{n} more", {{"n", rest}})}});
            break;
        }
        lines.push_back(component);
    }
    return lines;
}

} // namespace

Parts sell_sheet_parts(const Kit& kit, const PrintList& entries) {
    const SellSheet& facts = kit.settings.sell_sheet;
    const auto pitch = own_lines(kit, facts.pitch, &Translation::pitch, "pitch");
    const auto hooks = own_lines(kit, facts.hooks, &Translation::hooks, "hooks");
    report_untranslated_about(kit, kit.language());
    PageMaker sheet(kit, entries, kit.settings.layouts.sell_sheet, "the sell sheet");
    if (!pitch.empty() || !hooks.empty()) sheet.insist_on_fit();
    sheet.set("pitch", pitch.empty() ? "" : pitch.front());
    sheet.set("hooks", Value::List(hooks.begin(), hooks.end()));
    sheet.set("minutes", facts.minutes);
    sheet.set("age", facts.age);
    sheet.set("contact",
              typeset::verbatim(Phrasebook(kit.game, kit.language()).say(facts.contact)));
    sheet.set("link", facts.link);
    sheet.set("components", contents_lines(kit, entries));
    return {{.pages = sheet.pages(),
             .advice = kit.say("For publishers; not needed to play."),
             .in_combined = false}};
}

} // namespace playproof::kit
