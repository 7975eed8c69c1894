#include "face/raster/tiff_file.hpp"

#include "base/files/read_file.hpp"

#include <array>
#include <cstdio>

namespace playproof::face {
namespace {

constexpr tmsize_t largest_tiff_allocation = 1024 * mebibyte;

std::string tiff_message(const char* format, va_list arguments) {
    std::array<char, 200> text{};
    if (std::vsnprintf(text.data(), text.size(), format, arguments) < 0) return format;
    return text.data();
}

int note_tiff_error(TIFF* /*tiff*/, void* damage, const char* /*module*/, const char* format,
                    va_list arguments) {
    auto& first = *static_cast<std::string*>(damage);
    if (first.empty()) first = tiff_message(format, arguments);
    return 1;
}

/// Most warnings are about tags that do not matter. Some decoders only warn of wrong pixels.
int note_tiff_warning(TIFF* /*tiff*/, void* damage, const char* module, const char* format,
                      va_list arguments) {
    const std::string_view from = module ? module : "";
    std::string message = tiff_message(format, arguments);
    const bool is_damage = from.starts_with("Fax") || from.starts_with("PackBits") ||
                           message.starts_with("Corrupt JPEG") || message.starts_with("Premature");
    auto& first = *static_cast<std::string*>(damage);
    if (is_damage && first.empty()) first = std::move(message);
    return 1;
}

} // namespace

const TiffLibrary& libtiff() {
    static const TiffLibrary library(PLAYPROOF_LIBTIFF);
    return library;
}

TiffFile::TiffFile(std::string_view bytes) : bytes_(bytes) {
    open();
    if (ran_out_) throw RasterFault(RasterFault::Kind::truncated);
    // What libtiff says of a tag that it can do without is no damage.
    if (tiff_) damage_.clear();
    check(tiff_ != nullptr);
}

void TiffFile::open() {
    const auto read = [](thandle_t handle, void* into, tmsize_t wanted) {
        TiffFile& file = *static_cast<TiffFile*>(handle);
        const std::size_t from = std::min<std::uint64_t>(file.position_, file.bytes_.size());
        const auto size = static_cast<tmsize_t>(
            file.bytes_.copy(static_cast<char*>(into), static_cast<std::size_t>(wanted), from));
        file.position_ += static_cast<std::uint64_t>(size);
        if (size < wanted) file.ran_out_ = true;
        return size;
    };
    const auto seek = [](thandle_t handle, toff_t offset, int whence) {
        TiffFile& file = *static_cast<TiffFile*>(handle);
        if (whence == SEEK_CUR) offset += file.position_;
        if (whence == SEEK_END) offset += file.bytes_.size();
        return file.position_ = offset;
    };
    const auto size = [](thandle_t handle) {
        return toff_t{static_cast<TiffFile*>(handle)->bytes_.size()};
    };
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
        libtiff().TIFFOpenOptionsAlloc(), libtiff().TIFFOpenOptionsFree);
    libtiff().TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), largest_tiff_allocation);
    libtiff().TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_tiff_error, &damage_);
    libtiff().TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note_tiff_warning, &damage_);
    tiff_.reset(libtiff().TIFFClientOpenExt(
        "TIFF", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
        [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get()));
}

bool TiffFile::is_cut_short() const {
    if (ran_out_ || !tiff_) return ran_out_;
    const std::uint32_t blocks = libtiff().TIFFIsTiled(get()) ? libtiff().TIFFNumberOfTiles(get())
                                                              : libtiff().TIFFNumberOfStrips(get());
    return libtiff().TIFFGetStrileOffset(get(), blocks - 1) +
               libtiff().TIFFGetStrileByteCount(get(), blocks - 1) >
           bytes_.size();
}

void TiffFile::check(bool went_well) const {
    if (went_well && damage_.empty()) return;
    if (is_cut_short()) throw RasterFault(RasterFault::Kind::truncated);
    throw RasterFault(RasterFault::Kind::damaged, damage_);
}

} // namespace playproof::face
