#include "load/card_budget.hpp"

#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "game/counts.hpp"

#include <fmt/core.h>

namespace playproof::load {
namespace {

constexpr std::int64_t most_fields = 3'000'000;
constexpr std::size_t most_field_bytes = 256 * mebibyte;

} // namespace

bool CardBudget::allows(const Amount& more, const Place& place, Diagnostics& diagnostics) {
    if (is_passed_) return false;
    std::string limit;
    if (spent_.cards + more.cards > most_cards) {
        limit = counted(most_cards, "card");
    } else if (spent_.fields + more.fields > most_fields) {
        limit = counted(most_fields, "field") + " on its cards";
    } else if (spent_.bytes + more.bytes > most_field_bytes) {
        limit = fmt::format("{} MiB of values on its cards", most_field_bytes / mebibyte);
    } else {
        return true;
    }
    diagnostics.refuse(Code::too_large, "with this the game has more than " + limit, place,
                       "use fewer values in each, or split the game");
    is_passed_ = true;
    return false;
}

bool CardBudget::take(const Amount& more, const Place& place, Diagnostics& diagnostics) {
    if (!allows(more, place, diagnostics)) return false;
    spent_ = {spent_.cards + more.cards, spent_.fields + more.fields, spent_.bytes + more.bytes};
    return true;
}

} // namespace playproof::load
