#include "base/files/output_files.hpp"

#include "base/deflate.hpp"
#include "base/files/hidden_files.hpp"
#include "base/files/output_record.hpp"
#include "base/files/typed_path.hpp"
#include "base/owned.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <map>

namespace playproof {
namespace {

[[noreturn]] void cannot_write(const fs::path& target, std::error_code error) {
    const bool full = error == std::errc::no_space_on_device || error == std::errc::file_too_large;
    throw Failure(Code::cannot_write,
                  fmt::format("cannot write \"{}\": {}", target.string(), error.message()), {},
                  full ? "free some space, or choose a folder on another disk"
                       : "choose a folder that you can write to; -o names the one for results");
}

std::error_code last_error() { return {errno, std::generic_category()}; }

void make_folders(const fs::path& folder, const fs::path& target) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) cannot_write(target, error);
}

std::string quoted_names(const std::set<std::string>& names) {
    constexpr std::size_t most_named = 200;
    std::vector<std::string> quoted;
    for (const std::string& name : names) {
        if (quoted.size() < most_named) quoted.push_back('"' + name + '"');
    }
    if (names.size() > most_named)
        quoted.push_back(fmt::format("and {} more", names.size() - most_named));
    return join(quoted, ", ");
}

std::string why_it_stays(const FileStanding& standing) {
    switch (standing.kind) {
    case FileStanding::Kind::changed: return "changed since Playproof wrote it";
    case FileStanding::Kind::other_game: return "written for another game, " + standing.game;
    case FileStanding::Kind::link: return "a link, which Playproof does not write through";
    case FileStanding::Kind::folder: return "a folder, where a file belongs";
    case FileStanding::Kind::no_folder: return "a file, where a folder belongs";
    default: return "not written by Playproof";
    }
}

/// Found halfway through the renames, it would leave a kit that is part old and part new.
void refuse_if_held_open(const fs::path& file) {
    if (!platform::is_held_open(file)) return;
    throw Failure(
        Code::cannot_write,
        fmt::format("nothing was written, as \"{}\" is open in another program", file.string()), {},
        "close it there, and run this again");
}

void refuse_what_is_in_the_way(const OutputFolder& folder, OutputRecord& record,
                               const std::vector<std::string>& names) {
    std::map<std::string, std::set<std::string>> by_reason;
    bool is_other_games = false;
    for (const std::string& name : names) {
        const FileStanding standing = record.standing_of(name);
        if (standing.kind == FileStanding::Kind::ours) refuse_if_held_open(folder.path / name);
        if (standing.kind == FileStanding::Kind::absent ||
            standing.kind == FileStanding::Kind::ours)
            continue;
        by_reason[why_it_stays(standing)].insert(standing.name);
        is_other_games |= standing.kind == FileStanding::Kind::other_game;
    }
    if (by_reason.empty()) return;
    std::string message =
        fmt::format("nothing was written, as \"{}\" has files in the way:", folder.path.string());
    for (const auto& [reason, files] : by_reason)
        message += fmt::format("\n  {}: {}", reason, quoted_names(files));
    const char* hint = "move, rename or delete them, or choose another folder with -o";
    if (!folder.owner) hint = "move them away, or choose another folder";
    if (is_other_games) {
        hint = "give this game a folder of its own with -o; if it is the same game, renamed or "
               "copied, move or delete those files first";
    }
    throw Failure(Code::cannot_write, message, {}, hint);
}

} // namespace

std::optional<fs::path> OutputFolder::link_on_way_to(const fs::path& subfolder) const {
    std::vector<fs::path> way = unchosen;
    fs::path below = path;
    for (const fs::path& step : subfolder) way.push_back(below /= step);
    const auto link = std::ranges::find_if(way, [](const fs::path& each) {
        std::error_code error;
        return fs::is_symlink(each, error);
    });
    return link == way.end() ? std::nullopt : std::optional(*link);
}

struct OutputFiles::Work {
    struct Staged {
        std::string name;
        fs::path hidden;
        std::uint32_t checksum = 0;
    };

    OutputFolder folder;
    std::mutex lock;
    bool is_begun = false;
    std::vector<fs::path> hidden;
    /// On the first hidden file, to show other runs that this one is alive.
    std::optional<platform::FileLock> sign_of_life;
    std::vector<Staged> staged;
    std::set<std::string> stale, kept;
    Checksums checksums;

    std::string name_of(const fs::path& target) const {
        const fs::path name = target.lexically_relative(folder.path);
        if (!is_plain_name(name))
            cannot_write(target, std::make_error_code(std::errc::invalid_argument));
        return name.string();
    }

    void refuse_linked_folder() const {
        const auto link = folder.link_on_way_to({});
        if (!link) return;
        throw Failure(
            Code::cannot_write,
            fmt::format(
                "nothing was written, as \"{}\" is a link, which may have come with the game",
                link->string()),
            {}, "delete the link, or choose a folder yourself with -o");
    }

    void begin() {
        if (is_begun) return;
        const platform::FileLock turn(folder.path);
        clear_leftovers(folder.path);
        is_begun = true;
    }

    /// The last folder on the way to the file that exists: the others wait for the commit.
    fs::path nearest_folder(const fs::path& name) const {
        fs::path nearest = folder.path;
        for (const fs::path& step : name.parent_path()) {
            std::error_code error;
            if (!fs::is_directory(fs::symlink_status(nearest / step, error))) break;
            nearest /= step;
        }
        return nearest;
    }

    Staged stage(const std::string& name, const std::function<void(const ByteSink&)>& produce) {
        const fs::path target = folder.path / name;
        Staged result{name};
        // The system takes large, aligned writes in half the time.
        constexpr std::size_t block_size = std::size_t{512} * 1024;
        const auto block = std::make_unique_for_overwrite<char[]>(block_size);
        std::unique_lock guard(lock);
        refuse_linked_folder();
        make_folders(folder.path, target);
        begin();
        Owned<std::FILE, std::fclose> file(create_hidden_file(nearest_folder(name), result.hidden));
        if (!file) cannot_write(target, last_error());
        hidden.push_back(result.hidden);
        if (!sign_of_life) sign_of_life.emplace(result.hidden);
        guard.unlock();
        std::setvbuf(file.get(), block.get(), _IOFBF, block_size);
        produce([&](std::string_view bytes) {
            if (bytes.empty()) return;
            result.checksum = crc32_of(bytes, result.checksum);
            if (std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1)
                cannot_write(target, last_error());
        });
        if (std::fclose(file.release()) != 0) cannot_write(target, last_error());
        return result;
    }

    Staged stage_record(const std::string& text) {
        return stage(std::string(output_record_name), [&](const ByteSink& sink) { sink(text); });
    }

    /// On a disk that ignores case, the second would replace the first.
    void refuse_twins(const std::vector<std::string>& names) const {
        if (staged.empty() || !ignores_case(staged.front().hidden)) return;
        std::map<std::string, std::string> seen;
        for (const std::string& name : names) {
            const std::string& first = seen.try_emplace(folded_name(name), name).first->second;
            if (first == name) continue;
            throw Failure(
                Code::cannot_write,
                fmt::format(R"(nothing was written, as "{}" and "{}" differ only in case)", first,
                            name),
                {}, "this disk takes them for one file; rename what one is named for");
        }
    }

    void put_in_place(const Staged& file) const {
        const fs::path target = folder.path / file.name;
        make_folders(target.parent_path(), target);
        std::error_code error;
        fs::rename(file.hidden, target, error);
        if (error) cannot_write(target, error);
    }

    void replace_and_remove() {
        // Other runs wait, so that none judges the files or loses entries halfway through this.
        const platform::FileLock turn(folder.path);
        OutputRecord record(folder, checksums);
        std::vector<std::string> names;
        for (const Staged& file : staged) {
            names.push_back(file.name);
            stale.erase(file.name);
            kept.erase(file.name);
        }
        refuse_twins(names);
        refuse_what_is_in_the_way(folder, record, names);
        std::erase_if(stale, [&](const std::string& name) {
            return record.standing_of(name).kind != FileStanding::Kind::ours;
        });
        for (const std::string& name : stale) refuse_if_held_open(folder.path / name);
        std::optional<Staged> meanwhile, afterwards;
        if (folder.owner) {
            // A run that is killed between two renames leaves a record of both versions.
            for (const Staged& file : staged) record.allow(file.name, file.checksum);
            meanwhile = stage_record(record.text());
            for (const Staged& file : staged) record.enter(file.name, file.checksum);
            for (const std::string& name : stale) record.forget(name);
            afterwards = stage_record(record.text());
        }
        // Holding the process's lock makes Ctrl-C wait until the set is complete.
        const std::scoped_lock whole(hidden_files().lock);
        if (meanwhile) put_in_place(*meanwhile);
        for (const Staged& file : staged) put_in_place(file);
        for (const std::string& name : stale) {
            std::error_code error;
            fs::remove(folder.path / name, error);
            if (error) cannot_write(folder.path / name, error);
        }
        if (afterwards) put_in_place(*afterwards);
        for (const fs::path& path : hidden) hidden_files().paths.erase(path);
        hidden.clear();
    }
};

OutputFiles::OutputFiles(OutputFolder folder) : work_(std::make_unique<Work>()) {
    work_->folder = std::move(folder);
}

OutputFiles::~OutputFiles() {
    const std::scoped_lock lock(hidden_files().lock);
    for (const fs::path& path : work_->hidden) {
        std::error_code ignored;
        fs::remove(path, ignored);
        hidden_files().paths.erase(path);
    }
}

const OutputFolder& OutputFiles::folder() const { return work_->folder; }

void OutputFiles::expect(const std::vector<fs::path>& targets) {
    work_->refuse_linked_folder();
    std::vector<std::string> names;
    for (const fs::path& target : targets) names.push_back(work_->name_of(target));
    const platform::FileLock turn(folder().path);
    OutputRecord record(folder(), work_->checksums);
    refuse_what_is_in_the_way(folder(), record, names);
}

void OutputFiles::write(const fs::path& target, std::string_view bytes) {
    stream(target, [&](const ByteSink& sink) { sink(bytes); });
}

std::uint32_t OutputFiles::stream(const fs::path& target,
                                  const std::function<void(const ByteSink&)>& produce) {
    Work::Staged file = work_->stage(work_->name_of(target), produce);
    const std::scoped_lock lock(work_->lock);
    return work_->staged.emplace_back(std::move(file)).checksum;
}

std::vector<std::string> OutputFiles::remove(const fs::path& folder,
                                             const std::vector<std::string>& names) {
    if (names.empty() || work_->folder.link_on_way_to({})) return {};
    const platform::FileLock turn(work_->folder.path);
    OutputRecord record(work_->folder, work_->checksums);
    std::vector<std::string> going;
    for (const std::string& each : names) {
        if (!is_plain_name(each)) continue;
        const std::string name = work_->name_of(folder / each);
        const FileStanding::Kind kind = record.standing_of(name).kind;
        if (kind == FileStanding::Kind::changed) work_->kept.insert(name);
        if (kind != FileStanding::Kind::ours) continue;
        work_->stale.insert(name);
        going.push_back(each);
    }
    return going;
}

void OutputFiles::commit(Diagnostics& diagnostics) {
    Work& work = *work_;
    if (!folder().link_on_way_to({})) work.begin();
    if (!work.staged.empty() || !work.stale.empty()) work.replace_and_remove();
    if (!work.kept.empty()) {
        diagnostics
            .note(Code::kept_file,
                  fmt::format("out of date, but changed since Playproof wrote it, so left in "
                              "\"{}\": {}",
                              folder().path.string(), quoted_names(work.kept)),
                  {}, "move what you want to keep, and delete the rest")
            .details.set("files", Value::List(work.kept.begin(), work.kept.end()));
    }
    work.sign_of_life.reset();
    work.staged.clear();
    work.stale.clear();
    work.kept.clear();
}

void abandon_output_files() {
    hidden_files().lock.lock();
    for (const fs::path& path : hidden_files().paths) {
        std::error_code ignored;
        fs::remove(path, ignored);
    }
}

} // namespace playproof
