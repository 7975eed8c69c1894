#include "serve/editing/edit_history.hpp"

#include "base/files/read_file.hpp"
#include "base/platform.hpp"

#include <fmt/core.h>

#include <fstream>
#include <ranges>

namespace playproof::serve {
namespace {

constexpr std::size_t most_undone = 100;

void expect_bytes(const fs::path& file, const std::optional<std::string>& bytes) {
    std::error_code ignored;
    const bool exists = fs::exists(fs::symlink_status(file, ignored));
    if (exists != bytes.has_value() || (exists && read_bytes(file) != *bytes))
        refuse_stale_edit(file);
}

/// Under a hidden name first, so that a full disk leaves the file whole. A link stays a link.
void replace_bytes(const fs::path& named, const std::string& bytes) {
    std::error_code error;
    const fs::path file = fs::weakly_canonical(named, error);
    const fs::path draft =
        file.parent_path() / ('.' + file.filename().string() + ".playproof-edit");
    if (platform::is_held_open(file)) {
        throw Failure(Code::cannot_write,
                      fmt::format("\"{}\" is open in another program", named.string()), {},
                      "close it there, or make the change there");
    }
    const fs::file_status old = fs::status(file, error);
    const bool is_locked =
        fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none;
    fs::remove(draft, error);
    std::ofstream out;
    if (!is_locked) out.open(draft, std::ios::binary);
    out << bytes;
    out.close();
    if (out && fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    if (out) fs::rename(draft, file, error);
    if (out && !error) return;
    fs::remove(draft, error);
    throw Failure(Code::cannot_write, fmt::format("cannot write \"{}\"", named.string()), {},
                  "check that it and its folder may be written, and that the disk has room");
}

} // namespace

void EditHistory::apply(const std::vector<FileChange>& changes) {
    const std::scoped_lock guard(lock_);
    for (const FileChange& change : changes) expect_bytes(change.path, change.before);
    for (const FileChange& change : changes) replace_bytes(change.path, change.after);
    done_.push_back(changes);
    if (done_.size() > most_undone) done_.pop_front();
}

fs::path EditHistory::undo() {
    const std::scoped_lock guard(lock_);
    if (done_.empty()) refuse_edit("there is nothing to undo", "");
    const std::vector<FileChange> changes = done_.back();
    for (const FileChange& change : changes) expect_bytes(change.path, change.after);
    for (const FileChange& change : changes | std::views::reverse) {
        std::error_code ignored;
        change.before ? replace_bytes(change.path, *change.before)
                      : void(fs::remove(change.path, ignored));
    }
    done_.pop_back();
    return changes.back().path;
}

std::size_t EditHistory::size() {
    const std::scoped_lock guard(lock_);
    return done_.size();
}

} // namespace playproof::serve
