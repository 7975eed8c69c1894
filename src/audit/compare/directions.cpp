#include "audit/compare/compare.hpp"
#include "base/text.hpp"
#include "game/heading_words.hpp"
#include "game/must_keys.hpp"

#include <algorithm>

namespace playproof::audit {
namespace {

constexpr std::string_view lower_is_better =
    "cooldown delay risk penalty upkeep weight requires required requirement needs recoil overload "
    "reload downtime difficulty time wait casting maintenance pollution corruption debt noise "
    "délai recharge risque pénalité malus entretien poids difficulté temps abklingzeit risiko "
    "strafe unterhalt gewicht zeit espera riesgo penalización mantenimiento peso tiempo";
constexpr std::string_view sets_cards_apart =
    "level lvl tier age era stage act chapter players suit colour color size duration "
    "niveau âge ère époque joueurs taille durée stufe zeitalter spieler dauer nivel jugadores";
constexpr std::string_view means_nothing =
    "number no nr num index # order page row column x y width height length font total sum ratio "
    "rating efficiency avg average year numéro année somme nummer jahr summe número año";

bool names_a_cost(const Column& column) {
    std::vector<std::string> words = heading_words().at(Words::shown_cost);
    std::erase(words, "mana");
    return column.is_called(join(words, " ") + " costs coûts manacost cmc") &&
           !column.is_called("sell sale resale reduction discount per total vente revente");
}

Better by_its_name(const Column& column, bool has_other_cost) {
    if (names_a_cost(column)) return Better::cheaper;
    // Beside a cost, mana is what a card gives.
    if (lower(column.name) == "mana" && !has_other_cost) return Better::cheaper;
    if (column.is_aside || column.is_called(means_nothing)) return Better::neither;
    if (column.is_called(sets_cards_apart) || column.is_called("type kind class faction"))
        return Better::same;
    return column.is_called(lower_is_better) ? Better::lower : Better::higher;
}

} // namespace

std::string_view better_name(Better better) {
    static const std::vector<std::string> names = split(better_names, ' ');
    return names.at(static_cast<std::size_t>(better));
}

std::vector<Direction> directions_of(const Survey& survey, const Musts& musts,
                                     const Directions& given) {
    const bool has_cost = std::ranges::any_of(survey.columns, names_a_cost);
    std::vector<Direction> directions;
    for (const Column& column : survey.columns) {
        const auto flag = given.find(column.name);
        const auto said = flag != given.end() ? flag->second : musts.field(column.name).better;
        if (said || column.role == Role::number) {
            directions.push_back(
                {&column, said ? *said : by_its_name(column, has_cost), said.has_value()});
        }
    }
    return directions;
}

} // namespace playproof::audit
