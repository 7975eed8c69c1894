#include "base/terminal.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"

#include <fmt/core.h>

namespace playproof::cli {
namespace {

std::string page_of(const CodeEntry& entry) { return fmt::format("docs/{}.md", entry.page); }

Value to_value(const CodeEntry& entry) {
    Value severities = Value::List{};
    for (const Severity severity : entry.severities) severities.push(severity_name(severity));
    return Value::Map{{"code", entry.name},
                      {"severities", severities},
                      {"meaning", entry.meaning},
                      {"page", page_of(entry)}};
}

app::Outcome list_codes() {
    std::vector<std::vector<std::string>> rows{{"Code", "Severity", "In the manual"}};
    Value codes;
    for (const CodeEntry& entry : all_codes()) {
        rows.push_back({entry.name, entry.severity_text(), page_of(entry)});
        codes.push(to_value(entry));
    }
    return {text_table(rows, "") + "\nFor what one means: playproof explain CODE\n",
            Value::Map{{"codes", codes}}};
}

app::Outcome run_explain(const Arguments& arguments, Diagnostics& /*diagnostics*/) {
    if (!arguments.has("CODE")) return list_codes();
    // It may be pasted with its severity, as "error[ran-out]:".
    const std::string typed = *arguments.text("CODE");
    const std::string name = slug(typed.substr(typed.find('[') + 1));
    if (const auto code = find_code(name)) {
        const CodeEntry& entry = entry_of(*code);
        return {fmt::format("{} ({})\n\n{}\nThe manual has more in {}.\n", entry.name,
                            entry.severity_text(), wrapped(entry.meaning, "", 80), page_of(entry)),
                to_value(entry)};
    }
    std::vector<std::string> names;
    for (const CodeEntry& entry : all_codes()) names.push_back(entry.name);
    throw Failure(Code::usage, fmt::format("no finding has the code \"{}\"", typed), {},
                  nearest(name, names) ? suggest(name, names) : "playproof explain lists them all");
}

} // namespace

Command explain_command() {
    return {
        .name = "explain",
        .rank = 190,
        .summary = "Say what a finding's code means",
        .operands = {{.name = "CODE",
                      .help = "as it stands in brackets in a finding; without it, list them all",
                      .optional = true}},
        .examples = {"playproof explain ran-out"},
        .run = run_explain};
}

} // namespace playproof::cli
