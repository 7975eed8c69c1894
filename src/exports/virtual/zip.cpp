#include "exports/virtual/zip.hpp"

#include "base/diagnostic.hpp"
#include "base/owned.hpp"

#include <zip.h>

namespace playproof::exports {
namespace {

using ZipSource = Owned<zip_source_t, zip_source_free>;

/// 1 January 1980, the first that a zip can hold.
constexpr zip_uint16_t first_zip_date = 0x21;

void check_zipped(bool went_well) {
    if (went_well) return;
    throw Failure(Code::too_large, "there is not enough memory to pack the files", {},
                  "export fewer components with --deck");
}

void add_to_zip(zip_t* archive, const std::string& name, const std::string& bytes) {
    ZipSource source(zip_source_buffer(archive, bytes.data(), bytes.size(), 0));
    check_zipped(source != nullptr);
    const zip_int64_t added = zip_file_add(archive, name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    check_zipped(added >= 0);
    // The archive has taken over one reference.
    zip_source_keep(source.get());
    const auto index = static_cast<zip_uint64_t>(added);
    zip_file_set_dostime(archive, index, 0, first_zip_date, 0);
    if (!name.ends_with(".json")) zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
}

} // namespace

std::string zipped(const std::map<std::string, std::string>& files) {
    const ZipSource memory(zip_source_buffer_create(nullptr, 0, 0, nullptr));
    check_zipped(memory != nullptr);
    Owned<zip_t, zip_discard> archive(zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr));
    check_zipped(archive != nullptr);
    zip_source_keep(memory.get());
    for (const auto& [name, bytes] : files) add_to_zip(archive.get(), name, bytes);
    // Closing frees it only if all goes well.
    zip_t* closing = archive.release();
    if (zip_close(closing) != 0) archive.reset(closing);
    zip_stat_t about;
    check_zipped(!archive && zip_source_stat(memory.get(), &about) == 0 &&
                 zip_source_open(memory.get()) == 0);
    std::string bytes(about.size, '\0');
    check_zipped(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    zip_source_close(memory.get());
    return bytes;
}

} // namespace playproof::exports
