#include "base/owned.hpp"
#include "face/raster/format.hpp"

#include <gif_lib.h>

#include <algorithm>

namespace playproof::face {
namespace {

void close_gif(GifFileType* gif) { DGifCloseFile(gif, nullptr); }

/// Opening it reads up to the pixels of the first frame.
class GifReader {
public:
    explicit GifReader(std::string_view bytes) : rest_(bytes) {
        gif_.reset(DGifOpen(this, take, nullptr));
        check(gif_ && find_frame());
        const GifImageDesc& frame = gif_->Image;
        header_.width = std::max(gif_->SWidth, frame.Left + frame.Width);
        header_.height = std::max(gif_->SHeight, frame.Top + frame.Height);
        check(frame.Width > 0 && frame.Height > 0 && (frame.ColorMap || gif_->SColorMap));
    }
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;

    const RasterHeader& header() const { return header_; }

    void read(SampleSink& sink) {
        const GifImageDesc& frame = gif_->Image;
        const auto width = static_cast<std::size_t>(frame.Width);
        const auto height = static_cast<std::size_t>(frame.Height);
        const bool has_alpha = clear_ >= 0 || width != header_.width || height != header_.height;
        sink.start({header_.width, header_.height, has_alpha});
        const ColorMapObject& palette = frame.ColorMap ? *frame.ColorMap : *gif_->SColorMap;
        std::vector<GifPixelType> indices(width);
        std::vector<GifByteType> row(width * 4);
        const auto read_rows = [&](std::size_t first, std::size_t rows_apart) {
            for (std::size_t y = first; y < height; y += rows_apart) {
                check(DGifGetLine(gif_.get(), indices.data(), frame.Width));
                GifByteType* out = row.data();
                for (const int index : indices) {
                    const GifColorType colour =
                        index < palette.ColorCount ? palette.Colors[index] : GifColorType{};
                    *out++ = colour.Red;
                    *out++ = colour.Green;
                    *out++ = colour.Blue;
                    if (has_alpha) *out++ = index == clear_ ? 0 : 255;
                }
                sink.put({static_cast<std::size_t>(frame.Left), frame.Top + y, width}, row.data());
            }
        };
        if (!frame.Interlace) return read_rows(0, 1);
        read_rows(0, 8);
        for (const std::size_t first : {4U, 2U, 1U}) read_rows(first, first * 2);
    }

    /// Later frames are not printed, so they need only be all there.
    void verify() {
        SampleSink nowhere;
        read(nowhere);
        while (!rest_.empty() && find_frame()) {
            GifByteType* block = nullptr;
            do check(DGifGetCodeNext(gif_.get(), &block));
            while (block);
        }
    }

private:
    static int take(GifFileType* gif, GifByteType* into, int wanted) {
        GifReader& reader = *static_cast<GifReader*>(gif->UserData);
        const std::size_t size =
            reader.rest_.copy(reinterpret_cast<char*>(into), static_cast<std::size_t>(wanted));
        reader.rest_.remove_prefix(size);
        if (static_cast<int>(size) < wanted) reader.ran_out_ = true;
        return static_cast<int>(size);
    }

    void check(bool went_well) const {
        if (went_well) return;
        throw RasterFault(ran_out_ ? RasterFault::Kind::truncated : RasterFault::Kind::damaged);
    }

    /// False at the end of the file.
    bool find_frame() {
        for (GifRecordType type{};; read_extension()) {
            check(DGifGetRecordType(gif_.get(), &type));
            if (type == TERMINATE_RECORD_TYPE) return false;
            if (type == IMAGE_DESC_RECORD_TYPE) break;
        }
        check(DGifGetImageHeader(gif_.get()));
        return true;
    }

    /// Each block starts with its length.
    void read_extension() {
        const auto data_of = [](const GifByteType* block) {
            return block ? std::string_view(reinterpret_cast<const char*>(block) + 1, *block) : "";
        };
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(gif_.get(), &code, &block));
        if (GraphicsControlBlock control; code == GRAPHICS_EXT_FUNC_CODE && block &&
                                          DGifExtensionToGCB(*block, block + 1, &control)) {
            clear_ = control.TransparentColor;
        }
        const bool is_profile =
            code == APPLICATION_EXT_FUNC_CODE && data_of(block) == "ICCRGBG1012";
        while (block) {
            check(DGifGetExtensionNext(gif_.get(), &block));
            if (is_profile) header_.profile += data_of(block);
        }
    }

    std::string_view rest_;
    bool ran_out_ = false;
    Owned<GifFileType, close_gif> gif_;
    RasterHeader header_;
    int clear_ = NO_TRANSPARENT_COLOR; ///< the index that stands for transparent
};

} // namespace

const RasterFormat gif_format{
    Picture::Format::gif,
    "GIF",
    [](std::string_view bytes) { return bytes.starts_with("GIF8"); },
    [](std::string_view bytes) { return GifReader(bytes).header(); },
    [](std::string_view bytes) { GifReader(bytes).verify(); },
    [](std::string_view bytes, double, SampleSink& sink) { GifReader(bytes).read(sink); }};

} // namespace playproof::face
