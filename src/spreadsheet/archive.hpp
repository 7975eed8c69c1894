#pragma once

#include "base/owned.hpp"
#include "spreadsheet/read_context.hpp"

#include <zip.h>

namespace playproof::spreadsheet {

/// For a workbook's file, and for all the pictures in it once unpacked.
constexpr std::size_t largest_workbook = 256 * mebibyte;

/// A workbook's zip file. All that is unpacked counts towards one limit, and pictures to another.
class Archive {
public:
    /// The bytes must outlive it.
    Archive(std::string_view bytes, ReadContext& context);

    bool has(const std::string& name) const;
    /// Throws a Failure if the part is absent, damaged or too large.
    std::string unpack(const std::string& name);
    std::string unpack_picture(const std::string& name);

private:
    std::string unpack(const std::string& name, std::size_t& used, std::size_t limit,
                       std::string_view what);

    ReadContext& context_;
    Owned<zip_t, zip_discard> zip_;
    std::size_t unpacked_ = 0, pictures_unpacked_ = 0;
};

} // namespace playproof::spreadsheet
