#pragma once

#include "base/owned.hpp"
#include "spreadsheet/reading.hpp"

#include <zip.h>

namespace playproof::spreadsheet {

/// A workbook's zip file. All that is unpacked from it counts towards one limit.
class Archive {
public:
    /// The bytes must outlive it.
    Archive(std::string_view bytes, Reading& reading);

    bool has(const std::string& name) const;
    /// Throws a Failure if the part is absent, damaged or too large.
    std::string unpack(const std::string& name);

private:
    Reading& reading_;
    Owned<zip_t, zip_discard> zip_;
    std::size_t unpacked_ = 0;
};

} // namespace playproof::spreadsheet
