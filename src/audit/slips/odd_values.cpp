#include "audit/slips/english.hpp"
#include "audit/slips/near_words.hpp"
#include "audit/slips/slips.hpp"
#include "audit/wording.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::audit {
namespace {

/// The ways in which one value is written, if capitals and spaces are ignored.
struct Spellings {
    std::string folded;
    std::vector<std::pair<std::string_view, int>> uses; ///< the commonest first
    int total = 0;
};

struct Correction {
    std::string_view meant;
    int uses = 0;
    std::string_view difference;
};

std::vector<Spellings> spellings_in(const Column& column) {
    std::vector<Spellings> all;
    std::unordered_map<std::string, std::size_t> groups;
    std::unordered_map<std::string_view, std::pair<std::size_t, std::size_t>> positions;
    for (const FilledCell& cell : column.cells) {
        for (const std::string_view text : texts_in(cell.field->value)) {
            if (text.size() > NearWords::longest) continue;
            if (!positions.contains(text)) {
                std::string folded = lower(text);
                const auto [group, is_new] =
                    groups.try_emplace(replace_all(folded, " ", ""), all.size());
                if (is_new) all.push_back({std::move(folded)});
                positions[text] = {group->second, all[group->second].uses.size()};
                all[group->second].uses.emplace_back(text, 0);
            }
            const auto [group, spelling] = positions[text];
            ++all[group].uses[spelling].second;
            ++all[group].total;
        }
    }
    for (Spellings& each : all) {
        std::ranges::stable_sort(each.uses, std::greater(),
                                 [](const auto& use) { return use.second; });
    }
    std::ranges::stable_sort(all, std::greater(), &Spellings::total);
    return all;
}

/// The word of `text` that holds that character, or that ends just before it.
std::string word_around(const std::string& text, std::size_t character) {
    std::size_t passed = 0;
    for (const std::string& word : split(text, ' ')) {
        passed += characters_of(word).size() + 1;
        if (character < passed) return slug(word);
    }
    return {};
}

bool is_likely_slip(const Spellings& rare, const NearWords::Match& common, bool column_is_closed) {
    const std::string typed = word_around(rare.folded, common.edit.at);
    const std::string meant = word_around(common.word, common.edit.at);
    const std::size_t length = characters_of(meant).size();
    // Short words, numerals and codes differ by one letter on purpose.
    const std::size_t shortest = common.edit.kind == Edit::Kind::swapped ? 3 : 4;
    if (length < shortest || meant.find_first_not_of("ivx") == std::string::npos ||
        meant.find_first_of("0123456789-") != std::string::npos) {
        return false;
    }
    if (typed == meant + 's' || typed + 's' == meant)
        return rare.total <= 2 && common.uses >= 3 * rare.total;
    if (without_accents(rare.folded) == without_accents(common.word))
        return common.uses >= 3 * rare.total;
    if (could_be_english(typed)) {
        // "Lane" among many "Land", but not "Night" beside "Light".
        return column_is_closed && rare.total == 1 && common.uses >= 5 && common.edit.at > 0;
    }
    if (rare.total > 2) return common.uses >= 10 * rare.total;
    return common.uses >= (could_be_english(meant) ? 2 : 3) * rare.total;
}

std::unordered_map<std::string_view, Correction> corrections_for(const Column& column) {
    const std::vector<Spellings> all = spellings_in(column);
    std::unordered_map<std::string_view, Correction> corrections;
    NearWords common;
    std::unordered_map<std::string, Correction> as_written;
    const bool is_closed = std::ranges::count(all, 1, &Spellings::total) <= 1;
    for (const Spellings& value : all) {
        const auto& [usual, uses] = value.uses.front();
        for (const auto& [text, times] : value.uses) {
            // "b" and "B" may be two codes.
            if (text == usual || (usual.size() <= 2 && uses < 5 * times)) continue;
            corrections[text] = {usual, uses,
                                 lower(text) == lower(usual) ? "its capitals" : "a space"};
        }
        if (column.role != Role::category) continue;
        for (const NearWords::Match& match : common.near(value.folded)) {
            if (!is_likely_slip(value, match, is_closed)) continue;
            for (const auto& use : value.uses) corrections[use.first] = as_written[match.word];
            break;
        }
        if (value.total < 2 || corrections.contains(usual)) continue;
        common.add(value.folded, value.total);
        as_written[value.folded] = {usual, uses};
    }
    return corrections;
}

} // namespace

void find_odd_values(const SlipSearch& search) {
    for (const Column& column : search.survey.columns) {
        if (column.role != Role::category && column.role != Role::text) continue;
        const auto corrections = corrections_for(column);
        const bool has_choices = search.musts.field(column.name).choices.has_value();
        for (const FilledCell& cell : column.cells) {
            const bool has_failed = search.doubts.cells.contains(cell.field);
            if (has_choices && !has_failed) continue;
            for (const std::string_view text : texts_in(cell.field->value)) {
                const auto found = corrections.find(text);
                if (found == corrections.end()) continue;
                const Correction& correction = found->second;
                search.doubts.cells.insert(cell.field);
                if (cell.field->value.is_text()) search.doubts.meant[cell.field] = correction.meant;
                if (has_failed) continue;
                const std::string difference =
                    correction.difference.empty()
                        ? "is one letter from"
                        : fmt::format("differs only in {} from", correction.difference);
                search.findings
                    .add(Code::odd_spelling, *cell.card, column.name,
                         fmt::format("{}'s {} {} {} {}, which {} ", title_of(*cell.card),
                                     column.name, in_quotes(text), difference,
                                     in_quotes(correction.meant),
                                     counted(correction.uses, "design")) +
                             (correction.uses == 1 ? "has" : "have"),
                         fmt::format("did you mean {}?", in_quotes(correction.meant)))
                    .details.set("typed", text)
                    .set("meant", correction.meant);
            }
        }
    }
}

} // namespace playproof::audit
