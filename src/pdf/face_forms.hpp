#pragma once

#include "pdf/document.hpp"
#include "pdf/objects.hpp"

#include <map>

namespace playproof::pdf {

/// Every distinct face of some documents, painted once by Cairo on a page of its own, so that they
/// share fonts and images, and then made a form that any page can show.
class FaceForms {
public:
    FaceForms(std::span<const Document> documents, render::PaintOptions options);
    FaceForms(const FaceForms&) = delete;
    FaceForms& operator=(const FaceForms&) = delete;

    QPDF& file() { return file_; }
    std::size_t number_of(const Layer& layer) const;
    /// Its origin is the top left of the face's trim, and its y grows downwards.
    const Object& form(std::size_t number) const { return forms_[number]; }

private:
    using FaceKey = std::pair<const face::Face*, bool>;

    std::vector<const Layer*> find_distinct(std::span<const Document> documents);

    std::map<FaceKey, std::size_t> numbers_;
    std::string painted_; ///< `file_` reads from it
    QPDF file_;
    std::vector<Object> forms_;
};

} // namespace playproof::pdf
