#include "layout/elements/picture_content.hpp"

namespace playproof::layout {
namespace {

std::unique_ptr<Content> make_image(Attributes& attributes) {
    const Traced file = attributes.traced("file");
    if (!is_true(file.value)) return nullptr;
    attributes.attribute_to(file);
    Scope& scope = attributes.scope();
    try {
        PicturePtr picture =
            scope.workshop().library().picture(picture_path(attributes, "file", file), {});
        return std::make_unique<PictureContent>(attributes, std::move(picture),
                                                attributes.word("fit", "cover"), std::nullopt);
    } catch (const Failure& failure) {
        const Diagnostic& fault = failure.diagnostic();
        const std::string optional = attributes.word("optional", "false");
        if (fault.code != Code::missing_image || optional == "false") {
            scope.wording().report(*attributes.origin(), failure);
        } else if (optional == "warn") {
            scope.wording().report(*attributes.origin(), Severity::warning, fault.code,
                                   fault.message, fault.hint);
        }
        return nullptr;
    }
}

} // namespace

const ElementType& image_element() {
    static const ElementType type{.name = "image",
                                  .own_keys = {{"file", &form::text},
                                               {"fit", &form::choice, "cover contain stretch"},
                                               {"colour", &form::colour},
                                               {"tint", &form::colour},
                                               {"flip", &form::choice, "horizontal vertical both"},
                                               {"optional", &form::choice, "true false warn"}},
                                  .needed_key = "file",
                                  .is_background = true,
                                  .make = make_image};
    return type;
}

} // namespace playproof::layout
