#include "spreadsheet/archive.hpp"

#include <fmt/core.h>

namespace playproof::spreadsheet {

Archive::Archive(std::string_view bytes, ReadContext& context) : context_(context) {
    Owned<zip_source_t, zip_source_free> source(
        zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr));
    if (source) zip_.reset(zip_open_from_source(source.get(), ZIP_RDONLY, nullptr));
    if (!zip_) context.damaged("it is damaged or cut short");
    // The archive owns its source once it is open.
    [[maybe_unused]] const auto* handed_over = source.release();
}

bool Archive::has(const std::string& name) const {
    return zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::string Archive::unpack(const std::string& name) {
    return unpack(name, unpacked_, largest_table, "once unpacked");
}

std::string Archive::unpack_picture(const std::string& name) {
    return unpack(name, pictures_unpacked_, largest_workbook, "of pictures");
}

std::string Archive::unpack(const std::string& name, std::size_t& used, std::size_t limit,
                            std::string_view what) {
    zip_stat_t entry{};
    if (zip_stat(zip_.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) {
        context_.damaged(fmt::format("its part \"{}\" is missing", name));
    }
    if (entry.size > limit - used)
        context_.too_large(fmt::format("{} MiB {}", limit / mebibyte, what));
    used += entry.size;
    const Owned<zip_file_t, zip_fclose> file(zip_fopen_index(zip_.get(), entry.index, 0));
    // Asking for one byte more has the checksum tested, and exposes a size that is untrue.
    std::string bytes(entry.size + 1, '\0');
    char beyond = 0;
    if (!file ||
        zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(entry.size) ||
        zip_fread(file.get(), &beyond, 1) != 0) {
        context_.damaged(fmt::format("its part \"{}\" is damaged or needs a password", name));
    }
    bytes.pop_back();
    return bytes;
}

} // namespace playproof::spreadsheet
