#include "base/owned.hpp"
#include "base/text.hpp"
#include "table_promises.hpp"

#include <zip.h>

#include <array>

namespace playproof {
namespace {

/// A zip's checksums would stop nearly every changed byte, so the input is zipped here. It is the
/// parts of an xlsx file, between form feeds.
std::string as_xlsx(std::string_view input) {
    constexpr std::array names{"xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                               "xl/styles.xml",   "xl/sharedStrings.xml",
                               "xl/1.xml",        "xl/2.xml"};
    const std::vector<std::string> parts = split(input, '\f');
    const Owned<zip_source_t, zip_source_free> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr));
    zip_source_keep(memory.get());
    zip_t* zip = zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr);
    for (std::size_t at = 0; at < std::min(parts.size(), names.size()); ++at) {
        zip_file_add(zip, names.at(at),
                     zip_source_buffer(zip, parts[at].data(), parts[at].size(), 0), 0);
        zip_set_file_compression(zip, at, ZIP_CM_STORE, 0);
    }
    expect(zip_close(zip) == 0 && zip_source_open(memory.get()) == 0, "the zip is written");
    std::string bytes(input.size() + 2048, '\0');
    bytes.resize(
        static_cast<std::size_t>(zip_source_read(memory.get(), bytes.data(), bytes.size())));
    zip_source_close(memory.get());
    return bytes;
}

} // namespace

void fuzz(std::string_view input) {
    if (input.find('\f') == std::string_view::npos) {
        read_and_check("cards.fods", input);
    } else {
        read_and_check("cards.xlsx", as_xlsx(input));
    }
}

} // namespace playproof
