#pragma once

#include "face/pdf/pdf_part.hpp"
#include "pdf/object_copier.hpp"

namespace playproof::pdf {

/// Writes parts of other PDFs' pages into one file, as their own operators, fonts and pictures.
class PartWriter {
public:
    explicit PartWriter(FileWriter& file) : file_(file) {}

    /// As a form that fills the square of side one, as an image would.
    void write(int number, const face::PdfPart& part);

private:
    struct Written {
        int form = 0;
        Transform to_page;
    };

    const Written& written(const face::PdfSelection& selection);

    FileWriter& file_;
    std::map<const face::PdfFile*, ObjectCopier> copiers_;
    std::map<std::uint64_t, Written> selections_;
};

} // namespace playproof::pdf
