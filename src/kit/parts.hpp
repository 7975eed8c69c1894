#pragma once

#include "kit/manifest.hpp"

namespace playproof::kit {

/// What `--only` takes, in the kit's order.
std::vector<std::string> part_kinds();
/// Those of them that hold components.
std::vector<std::string> component_kinds();

/// The parts of those kinds that the game has. With no kinds, the whole kit, and last the part
/// that combines it.
std::vector<KitPart> make_parts(const Kit& kit, const PrintList& entries,
                                const std::vector<std::string>& kinds);

/// Stages a PDF for each part.
std::vector<WrittenFile> write_parts(const Kit& kit, const std::vector<KitPart>& parts,
                                     const fs::path& folder, OutputFiles& files);

/// A page as one face, for a preview.
face::FacePtr face_of(const pdf::Page& page);

} // namespace playproof::kit
