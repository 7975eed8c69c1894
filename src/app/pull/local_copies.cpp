#include "app/pull/local_copies.hpp"

#include "base/files/read_file.hpp"

#include <fmt/core.h>

namespace playproof::app {
namespace {

/// "cards.before-pull.csv", or "cards.before-pull-2.csv" if that is taken.
fs::path name_to_keep(const fs::path& file) {
    for (int serial = 1;; ++serial) {
        fs::path name = file;
        name.replace_extension(fmt::format("before-pull{}{}",
                                           serial > 1 ? fmt::format("-{}", serial) : "",
                                           file.extension().string()));
        if (!fs::exists(fs::symlink_status(name))) return name;
    }
}

} // namespace

LocalCopies::LocalCopies(const fs::path& folder, const OutputOwner& owner)
    : files_({folder, owner}), record_(files_.folder(), checksums_) {}

LocalCopies::Change LocalCopies::stage(const fs::path& name, std::string_view bytes) {
    using Kind = FileStanding::Kind;
    const fs::path file = files_.folder().path / name;
    const FileStanding standing = record_.standing_of(name.string());
    if (standing.kind != Kind::absent) {
        if (standing.kind == Kind::link || !fs::is_regular_file(file)) {
            throw Failure(Code::cannot_write,
                          fmt::format("\"{}\" was not written, as \"{}\" is {}", file.string(),
                                      standing.name,
                                      standing.kind == Kind::link ? "a link" : "in the way"),
                          {}, "move, rename or delete it");
        }
        if (fs::file_size(file) == bytes.size() && read_bytes(file, {}, bytes.size()) == bytes)
            return Change::unchanged;
    }
    files_.write(file, bytes);
    if (standing.kind == Kind::absent) return Change::added;
    if (standing.kind != Kind::ours) to_keep_.push_back(file);
    return Change::updated;
}

void LocalCopies::commit(Diagnostics& diagnostics) {
    for (const fs::path& file : to_keep_) {
        const fs::path kept = name_to_keep(file);
        fs::rename(file, kept);
        diagnostics
            .note(Code::kept_file,
                  fmt::format("\"{}\" was made or changed by hand, so it is kept as \"{}\"",
                              file.lexically_normal().string(), kept.filename().string()),
                  {}, "copy what you still need into the original online, and then delete it")
            .details.set("files", Value::List{kept.lexically_normal().string()});
    }
    to_keep_.clear();
    files_.commit(diagnostics);
}

} // namespace playproof::app
