#include "app/pull/links.hpp"

#include "base/diagnostic.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

/// An address in its parts, which stay escaped as they were.
struct Link {
    std::string base; ///< up to the query
    std::string host;
    std::vector<std::string> steps, query, fragment;

    explicit Link(std::string_view text) {
        const auto cut_at = [&](char mark) {
            const std::size_t at = text.find(mark);
            if (at == std::string_view::npos) return std::vector<std::string>();
            std::vector<std::string> parts = split(text.substr(at + 1), '&');
            text = text.substr(0, at);
            return parts;
        };
        fragment = cut_at('#');
        query = cut_at('?');
        base = text;
        steps = split(text.substr(text.find("//") + 2), '/');
        if (steps.empty()) return;
        host = lower(steps.front());
        steps.erase(steps.begin());
    }

    /// "&name=value", or nothing. What follows # is the later choice, such as the tab last opened.
    std::string setting(std::string_view name) const {
        for (const auto* settings : {&fragment, &query}) {
            for (const std::string& each : *settings) {
                if (each.starts_with(std::string(name) + '=')) return '&' + each;
            }
        }
        return "";
    }

    bool has_step(std::string_view step) const { return std::ranges::count(steps, step) > 0; }

    std::string step_after(std::string_view step) const {
        const auto found = std::ranges::find(steps, step);
        return steps.end() - found > 1 ? found[1] : "";
    }

    std::string with(std::string_view name, std::string_view value) const {
        std::vector<std::string> settings = query;
        const std::string start = std::string(name) + '=';
        std::erase_if(settings, [&](const std::string& each) {
            return each.empty() || each.starts_with(start);
        });
        settings.push_back(start + std::string(value));
        return base + '?' + join(settings, "&");
    }
};

std::string google_sheet_address(const Link& link, std::string_view ending, const Place& typed_at) {
    const bool is_workbook = ending == ".xlsx" || ending == ".ods";
    const bool is_query = link.has_step("gviz") && !is_workbook;
    if (!is_workbook && ending != ".csv" && (ending != ".tsv" || is_query)) {
        throw Failure(
            Code::bad_value,
            fmt::format("this Google Sheets link cannot be saved as a \"{}\" file", ending),
            typed_at, "end source in .xlsx to keep styles and pictures, or in .csv for one tab");
    }
    if (is_query) return link.with("tqx", "out:csv");
    const std::string_view format = ending.substr(1);
    const std::string tab = is_workbook ? "" : link.setting("gid");
    const char* sheets = "https://docs.google.com/spreadsheets/d";
    if (link.step_after("d") == "e") {
        return fmt::format("{}/e/{}/pub?output={}{}{}", sheets, link.step_after("e"), format, tab,
                           tab.empty() ? "" : "&single=true");
    }
    // In a link to the editor, a range is only where the cursor was.
    return fmt::format("{}/{}/export?format={}{}{}{}", sheets, link.step_after("d"), format, tab,
                       link.has_step("export") ? link.setting("range") : "",
                       link.setting("resourcekey"));
}

} // namespace

std::string download_address(std::string_view typed, std::string_view ending,
                             const Place& typed_at) {
    std::string address = replace_all(std::string(trim(typed)), " ", "%20");
    const Link link(address);
    const std::string id = link.step_after("d");
    if (link.host == "docs.google.com" && link.has_step("spreadsheets") && !id.empty())
        return google_sheet_address(link, ending, typed_at);
    const bool is_drive_file =
        link.has_step("file") ? !id.empty() : link.has_step("open") || link.has_step("uc");
    if (link.host == "drive.google.com" && is_drive_file) {
        return "https://drive.google.com/uc?export=download" +
               (id.empty() ? link.setting("id") : "&id=" + id) + link.setting("resourcekey");
    }
    if (link.host == "www.dropbox.com" || link.host == "dropbox.com") return link.with("dl", "1");
    if (link.host == "github.com" && link.has_step("blob")) return link.with("raw", "true");
    return address;
}

} // namespace playproof::app
