#include "app/pull.hpp"

#include "app/project.hpp"
#include "app/pull/addresses.hpp"
#include "app/pull/downloader.hpp"
#include "app/pull/links.hpp"
#include "app/pull/local_copies.hpp"
#include "base/files/typed_path.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "face/picture.hpp"
#include "spreadsheet/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof::app {
namespace {

constexpr std::size_t largest_pulled_picture = 64 * mebibyte;
constexpr std::size_t most_pulled_bytes = 4096 * mebibyte;
constexpr std::size_t most_pulled_files = 10'000;
/// So that a pull without a connection does not wait once for every picture.
constexpr int most_silences = 5;
constexpr std::array<const char*, 3> change_names{"new", "updated", "unchanged"};

/// A mistake in a cell is the designer's to mend, and does not keep the sheet from being pulled.
void check_table(const fs::path& name, const std::string& bytes) {
    Diagnostics found;
    spreadsheet::parse_card_tables(name, bytes, {}, found);
    for (const Diagnostic& each : found.all()) {
        constexpr std::array whole_file_faults{Code::bad_workbook, Code::not_a_table, Code::syntax,
                                               Code::unclosed_quote, Code::empty_deck};
        if (each.severity != Severity::error ||
            std::ranges::count(whole_file_faults, each.code) == 0)
            continue;
        const std::string where =
            each.place.line > 0 ? fmt::format(", on line {}", each.place.line) : "";
        throw DownloadFault(
            fmt::format("it gives no whole table of cards ({}{})", each.message, where),
            "check the link, and that source ends as the file's format does");
    }
}

void check_picture(const fs::path& name, const std::string& bytes) {
    try {
        face::read_packed_picture(name, std::make_shared<std::string>(bytes));
    } catch (const Failure& failure) {
        throw DownloadFault(
            replace_all(failure.what(), '"' + name.string() + '"', "what it gives"),
            "give the address of the picture itself, as a PNG, JPEG, WebP, TIFF, GIF or SVG");
    }
}

class Puller {
public:
    enum class Kind : std::uint8_t { table, picture };

    Puller(fs::path folder, std::chrono::seconds patience, Diagnostics& diagnostics)
        : folder_(std::move(folder)), downloader_(patience), diagnostics_(diagnostics) {}

    void pull(const std::vector<Wanted>& all, Kind kind, const OutputOwner& owner) {
        if (all.empty()) return;
        if (all.size() > most_pulled_files) refuse_amount(thousands(most_pulled_files) + " files");
        LocalCopies copies(folder_, owner);
        for (const Wanted& wanted : all) {
            if (silences_ == most_silences) {
                diagnostics_.refuse(
                    Code::bad_download,
                    fmt::format("pull stopped here, after {} addresses in a row gave no answer",
                                most_silences),
                    wanted.place, "check your connection, and try again");
                break;
            }
            try {
                pull_one(wanted, kind, copies);
            } catch (const DownloadFault& fault) {
                silences_ = fault.had_no_answer ? silences_ + 1 : 0;
                report(wanted, fault);
            } catch (const Failure& failure) {
                diagnostics_.add(failure.diagnostic());
            }
            if (bytes_ > most_pulled_bytes)
                refuse_amount(fmt::format("{} MiB", most_pulled_bytes / mebibyte));
        }
        copies.commit(diagnostics_);
    }

    Outcome outcome() const {
        std::string text = lines_;
        std::vector<std::string> counts;
        for (std::size_t change = 0; change < change_names.size(); ++change) {
            if (pictures_.at(change) > 0)
                counts.push_back(thousands(pictures_.at(change)) + ' ' + change_names.at(change));
        }
        if (!counts.empty()) {
            text += fmt::format("Pictures in {}: {}\n",
                                printable((folder_ / "pulled").lexically_normal().string()),
                                join(counts, ", "));
        }
        if (addresses_.empty() && !diagnostics_.refused())
            text = "Nothing to pull: no source has a url, and no picture is given by address.\n";
        return {text, Value::Map{{"files", files_}}};
    }

private:
    [[noreturn]] static void refuse_amount(const std::string& limit) {
        throw Failure(Code::too_large, "one pull is limited to " + limit, {},
                      "keep the art in the game's folder, and name its files in the cells");
    }

    void pull_one(const Wanted& wanted, Kind kind, LocalCopies& copies) {
        const std::string address =
            download_address(wanted.address, lower(wanted.name.extension().string()), wanted.place);
        // Several decks may read one workbook.
        if (const auto [earlier, is_new] = addresses_.emplace(wanted.name, address); !is_new) {
            if (earlier->second == address) return;
            throw Failure(Code::bad_value,
                          fmt::format("\"{}\" already has another url", wanted.name.string()),
                          wanted.place, "give each url a source of its own");
        }
        const bool is_table = kind == Kind::table;
        const std::string bytes =
            downloader_.fetch(address, is_table ? spreadsheet::largest_file_like(wanted.name)
                                                : largest_pulled_picture);
        silences_ = 0;
        bytes_ += bytes.size();
        (is_table ? check_table : check_picture)(folder_ / wanted.name, bytes);
        const auto change = static_cast<std::size_t>(copies.stage(wanted.name, bytes));
        const std::string file = (folder_ / wanted.name).lexically_normal().string();
        files_.emplace_back(Value::Map{
            {"file", file}, {"url", wanted.address}, {"state", change_names.at(change)}});
        if (is_table) {
            lines_ += fmt::format("{}: {}\n", printable(file), change_names.at(change));
        } else {
            ++pictures_.at(change);
        }
    }

    void report(const Wanted& wanted, const DownloadFault& fault) {
        const fs::path file = (folder_ / wanted.name).lexically_normal();
        Diagnostic& finding = diagnostics_.refuse(
            Code::bad_download, fmt::format("cannot pull {}: {}", wanted.address, fault.what()),
            wanted.place, fault.hint);
        if (std::error_code error; fs::exists(file, error))
            finding.notes.push_back(fmt::format("the old copy, \"{}\", was kept", file.string()));
        finding.details.set("url", wanted.address);
    }

    fs::path folder_;
    Downloader downloader_;
    Diagnostics& diagnostics_;
    std::map<fs::path, std::string> addresses_;
    std::size_t bytes_ = 0;
    int silences_ = 0;
    std::string lines_;
    std::array<int, 3> pictures_{};
    Value::List files_;
};

} // namespace

Outcome pull(const Request& request, std::chrono::seconds patience, Diagnostics& diagnostics) {
    std::error_code error;
    const fs::path file = fs::is_directory(request.game, error)
                              ? typed_path("game.toml", request.game)
                              : request.game;
    Puller puller(file.has_parent_path() ? file.parent_path() : ".", patience, diagnostics);
    // Opening the game reports whatever is wrong with its file.
    const bool is_game_file = lower(file.extension().string()) == ".toml" &&
                              fs::is_regular_file(file, error) && !spreadsheet::is_table_file(file);
    Diagnostics mistakes;
    if (const auto root = is_game_file ? parse_toml(read_source(file), mistakes) : std::nullopt) {
        const std::string name =
            root->find("game") ? root->find("game")->to_value()["name"].to_text() : "";
        const std::vector<Wanted> sources = wanted_sources(*root, diagnostics);
        const bool has_bad_source = diagnostics.refused();
        puller.pull(sources, Puller::Kind::table, {name, file});
        const auto is_missing = [&](const Wanted& source) {
            return !fs::exists(file.parent_path() / source.name, error);
        };
        // Without one of its tables the game cannot be opened, and the reason has been given.
        if (has_bad_source || std::ranges::any_of(sources, is_missing)) return puller.outcome();
    }
    if (const std::optional<Project> project = open_project(request, diagnostics)) {
        puller.pull(wanted_pictures(project->game), Puller::Kind::picture,
                    {project->game.name, file});
        settle_findings(*project, diagnostics);
    }
    return puller.outcome();
}

} // namespace playproof::app
