#include "audit/slips/slips.hpp"
#include "audit/wording.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::audit {
namespace {

struct Twin {
    const Card* card = nullptr;
    const Card* first = nullptr;
    std::vector<std::string> differences;
};

/// What two cards do differently, as in "health (2 against 3)". A reprint with other art or flavour
/// is the same design.
std::vector<std::string>
differences_between(const Card& card, const Card& first, const Doubts& doubts,
                    const std::unordered_map<std::string_view, const Column*>& playing) {
    std::vector<std::string> differences;
    const auto text_of = [](const Field* field) {
        return field ? brief(field->text(), 24) : "blank";
    };
    for (const Card* side : {&card, &first}) {
        for (const Field& field : side->fields) {
            const auto column = playing.find(field.name);
            if (column == playing.end()) continue;
            const Field* own = column->second->of(card);
            const Field* other = column->second->of(first);
            if (&field != (own ? own : other) || doubts.key_of(own) == doubts.key_of(other))
                continue;
            differences.push_back(
                column->second->role == Role::text
                    ? field.name
                    : fmt::format("{} ({} against {})", field.name, text_of(own), text_of(other)));
        }
    }
    return differences;
}

/// Where the later designs of a name all agree, it is the first that is at fault, and only once.
void turn_to_the_odd_ones(std::vector<Twin>& twins, const Doubts& doubts,
                          const std::unordered_map<std::string_view, const Column*>& playing) {
    std::unordered_map<const Card*, std::vector<const Card*>> later;
    for (const Twin& twin : twins) later[twin.first].push_back(twin.card);
    std::erase_if(later, [&](const auto& each) {
        const auto differs = [&](const Card* card) {
            return !differences_between(*card, *each.second[0], doubts, playing).empty();
        };
        return each.second.size() < 2 || std::ranges::any_of(each.second, differs);
    });
    std::erase_if(twins, [&](const Twin& twin) {
        return later.contains(twin.first) && later[twin.first][0] != twin.card;
    });
    for (Twin& twin : twins) {
        if (!later.contains(twin.first)) continue;
        twin = {twin.first, twin.card,
                differences_between(*twin.first, *twin.card, doubts, playing)};
    }
}

} // namespace

void find_shared_names(const SlipSearch& search) {
    const Column* names = search.survey.name();
    if (!names || search.musts.field(names->name).unique) return;
    std::unordered_map<std::string_view, const Column*> playing;
    for (const Column& column : search.survey.columns) {
        const bool is_serial =
            column.is_called("number no nr num index #") && column.role == Role::number;
        if (&column != names && !column.is_aside && column.role != Role::reference && !is_serial) {
            playing[column.name] = &column;
        }
    }
    std::unordered_map<std::string, const Card*> firsts;
    std::vector<Twin> twins;
    for (const FilledCell& cell : names->cells) {
        const Card* first =
            firsts.try_emplace(search.doubts.key_of(cell.field), cell.card).first->second;
        if (first == cell.card) continue;
        auto differences = differences_between(*cell.card, *first, search.doubts, playing);
        if (differences.empty()) continue;
        twins.push_back({cell.card, first, std::move(differences)});
    }
    // A deck in which many names recur, as ranks do in each suit, does so on purpose.
    if (twins.size() >= 3 && twins.size() * 8 > names->cells.size()) return;
    turn_to_the_odd_ones(twins, search.doubts, playing);
    for (const Twin& twin : twins) {
        Diagnostic& finding = search.findings.add(
            Code::same_name, *twin.card, names->name,
            fmt::format("two designs are called {}, and they differ in {}",
                        in_quotes(names->of(*twin.card)->text()), listed(twin.differences, "and")),
            "rename one; or, if they are one card, keep one and add up their counts");
        finding.notes.push_back("the other is at " + twin.first->place.to_text());
        finding.details.set("other", twin.first->id);
    }
}

} // namespace playproof::audit
