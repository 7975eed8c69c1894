#pragma once

#include "pdf/document.hpp"
#include "pdf/image_splicer.hpp"

#include <map>

namespace playproof::pdf {

/// Every distinct face of some documents, painted once by Cairo on a page of its own, so that they
/// share fonts, and then made a form that any page can show.
class FaceForms {
public:
    explicit FaceForms(std::span<const Document> documents);

    /// Paints them, and writes each to the file of every document that shows it.
    void write(std::span<FileWriter> files, render::PaintOptions options, ImageSplicer& images);
    /// Its number in that document's file, once written. The form's origin is the top left of the
    /// face's trim, and its y grows downwards.
    int form_of(const Layer& layer, std::size_t document) const;

private:
    struct Distinct {
        const Layer* layer = nullptr;
        double magnification = 0;           ///< the greatest at which a page shows it
        std::map<std::size_t, int> numbers; ///< for each document that shows it
    };

    static void copy_forms(const std::string& painted, std::span<Distinct> faces,
                           std::span<FileWriter> files, ImageSplicer& images);

    std::map<std::pair<const face::Face*, bool>, std::size_t> positions_;
    std::vector<Distinct> faces_;
};

} // namespace playproof::pdf
