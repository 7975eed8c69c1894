#pragma once

#include "base/owned.hpp"
#include "spreadsheet/read_context.hpp"

#include <zip.h>

namespace playproof::spreadsheet {

/// A workbook's zip file. All that is unpacked from it counts towards one limit.
class Archive {
public:
    /// The bytes must outlive it.
    Archive(std::string_view bytes, ReadContext& context);

    bool has(const std::string& name) const;
    /// Throws a Failure if the part is absent, damaged or too large.
    std::string unpack(const std::string& name);

private:
    ReadContext& context_;
    Owned<zip_t, zip_discard> zip_;
    std::size_t unpacked_ = 0;
};

} // namespace playproof::spreadsheet
