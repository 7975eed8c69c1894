#include "exports/extras.hpp"

#include "kit/rulebook/rulebook.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::exports {

Diagnostics make_aside(ExportRun& run, const std::function<void(const kit::Kit&)>& make) {
    Diagnostics found;
    kit::Kit kit(run.composer, run.options.settings, run.kit.language(), found);
    kit.has_checked_cards = true;
    // The run has reported the settings' own.
    found.all().clear();
    try {
        make(kit);
    } catch (const Failure& failure) {
        if (run.is_forced) throw;
        found.add(failure.diagnostic());
    }
    found.drop_repeats();
    return found;
}

bool accept_extra(ExportRun& run, const std::string& what, const Diagnostics& found) {
    const std::vector<Diagnostic>& all = found.all();
    const auto error = std::ranges::find(all, Severity::error, &Diagnostic::severity);
    if (error != all.end() && !run.is_forced) {
        run.leave_out(what, fmt::format("the {} is left out: {}", what, error->message),
                      error->place, "`playproof print` says how to mend it, and --force keeps it");
        return false;
    }
    const auto fault = std::ranges::find_if(
        all, [](const Diagnostic& each) { return each.severity != Severity::note; });
    if (fault != all.end())
        run.remarks.push_back(fmt::format("Look over the {}: {}.", what, fault->message));
    return true;
}

std::optional<std::string> write_rulebook_pdf(ExportRun& run) {
    if (!run.is_whole_game) return std::nullopt;
    pdf::Document document{run.kit.title(), run.kit.credit()};
    const Diagnostics found = make_aside(run, [&](const kit::Kit& kit) {
        document.pages = kit::rulebook_on(kit, {148_mm, 210_mm});
    });
    if (!accept_extra(run, "rulebook", found) || document.pages.empty()) return std::nullopt;
    std::string file = "rulebook.pdf";
    pdf::write_documents({&document, 1}, {},
                         [&](std::size_t, std::string_view bytes) { run.output.add(file, bytes); });
    return file;
}

} // namespace playproof::exports
