#include "audit/cell_findings.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::audit {

bool is_blank(const Value& value) {
    return value.is_nothing() || (value.is_text() && trim(value.text()).empty());
}

const Field* filled_field(const Card& card, std::string_view name) {
    const Field* field = card.field(name);
    return field && !is_blank(field->value) ? field : nullptr;
}

Place CellFindings::place_of(const Card& card, const std::string& field) const {
    if (const Field* own = card.field(field); own && own->place.source) return own->place;
    const ColumnReading* column = deck_.reading ? deck_.reading->column(field) : nullptr;
    Place place = card.place;
    if (column && place.cell_row > 0) {
        place.column = 0;
        place.cell_column = column->number;
    }
    return place;
}

Diagnostic& CellFindings::add(Code code, const Card& card, const std::string& field,
                              std::string message, std::string hint) {
    if (++counts_[code] > most_findings_of_a_code) return left_out_ = Diagnostic();
    Diagnostic& finding = diagnostics_.add(
        {severity_, code, std::move(message), place_of(card, field), std::move(hint)});
    finding.details.set("deck", deck_.id).set("card", card.id);
    if (!field.empty()) finding.details.set("field", field).set("value", card.value(field));
    return finding;
}

void CellFindings::finish() {
    for (const auto& [code, count] : counts_) {
        const int more = count - most_findings_of_a_code;
        if (more <= 0) continue;
        // As grave as they are, so that accepting those that are listed cannot hide the others.
        diagnostics_
            .add({severity_, code,
                  fmt::format("\"{}\" has {} more of these, which are not listed", deck_.id,
                              thousands(more)),
                  deck_.place, "mend those that are listed, and run it again"})
            .details.set("deck", deck_.id)
            .set("left_out", more);
    }
    counts_.clear();
}

} // namespace playproof::audit
