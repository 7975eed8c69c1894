#pragma once

#include "report/lab/balance_report.hpp"
#include "report/lab/html.hpp"

// The sections of the balance report's page, without their headings. Each may be empty.

namespace playproof::report {

Html wins_html(const BalanceReport& report);
Html course_html(const BalanceReport& report);
Html scores_html(const BalanceReport& report);
Html skill_html(const BalanceReport& report);
Html trials_html(const BalanceReport& report);
Html cards_html(const BalanceReport& report);
Html box_html(const BalanceReport& report);
Html rules_html(const BalanceReport& report);

struct CardColumn {
    lab::Metric metric;
    const char* title;
    const char* remark;
};

/// A row for each card, with its picture and its remarks.
Html card_table(const BalanceReport& report, std::span<const lab::CardVerdict* const> cards,
                std::span<const CardColumn> columns);
/// Empty if the design has no picture.
Html picture_html(const BalanceReport& report, const lab::Design& design);

} // namespace playproof::report
