#include "exports/target.hpp"
#include "base/diagnostic.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace playproof::exports {
namespace {

Length export_length(const std::string& flag, const std::string& typed, Length most) {
    const auto length = parse_length(typed);
    if (length && *length >= Length() && *length <= most + 0.001_mm) return std::min(*length, most);
    throw Failure(Code::usage, fmt::format("--{} cannot be \"{}\"", flag, typed), {},
                  fmt::format("give a length with its unit, from 0 to {:g}mm", most.mm()));
}

double export_dpi(const std::string& typed) {
    const double dpi = parse_number(typed).value_or(0);
    if (dpi >= 10 && dpi <= 2400) return dpi;
    throw Failure(Code::usage, fmt::format("--dpi cannot be \"{}\"", typed), {},
                  "give a number from 10 to 2400");
}

} // namespace

const std::vector<ExportFlag>& export_flags() {
    using Typed = const std::string&;
    static const std::vector<ExportFlag> flags{
        {"dpi", "N", "the pictures' resolution (default: 300; for a press, up to 600)",
         [](Typed typed, ExportOptions& to) { to.dpi = export_dpi(typed); }},
        {"bleed", "LENGTH", "how far past the cut, up to 0.125in",
         [](Typed typed, ExportOptions& to) {
             to.bleed = export_length("bleed", typed, face::full_bleed);
         }},
        {"corners", "LENGTH", "the radius of round corners",
         [](Typed typed, ExportOptions& to) {
             to.corners = export_length("corners", typed, 20_mm);
         }},
        {"profile", "FILE", "the press's ICC profile",
         [](Typed typed, ExportOptions& to) { to.profile = typed; }},
        {"base-url", "URL", "where you will put the pictures (default: local files)",
         [](Typed typed, ExportOptions& to) { to.base_url = typed; }},
        {"paper", "PAPER", "the paper, such as a4, letter or 200x300mm",
         [](Typed typed, ExportOptions& to) {
             to.settings.push_back({"paper", typed});
         }},
    };
    return flags;
}

std::vector<std::string> ExportFlag::targets() const {
    std::vector<std::string> names;
    for (const ExportTarget& target : export_targets()) {
        if (std::ranges::count(target.flags, name) > 0) names.emplace_back(target.name);
    }
    return names;
}

const std::vector<ExportTarget>& export_targets() {
    static const std::vector<ExportTarget> all{
#define EXPORT_TARGET(name) name##_target(),
#include "exports/targets.inc"
#undef EXPORT_TARGET
    };
    return all;
}

} // namespace playproof::exports
