#pragma once

#include "spreadsheet/plan.hpp"

namespace playproof::spreadsheet {

/// The cards of a table, with every problem in its cells reported.
CardTable read_cards(const TablePlan& table, const ReadContext& context, Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
