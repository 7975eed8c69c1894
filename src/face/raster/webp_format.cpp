#include "base/owned.hpp"
#include "face/raster/format.hpp"

#include <webp/decode.h>
#include <webp/demux.h>

namespace playproof::face {
namespace {

class WebpReader {
public:
    explicit WebpReader(std::string_view bytes) {
        if (std::size_t{number_at(bytes, 4, 4, false)} + 8 > bytes.size())
            throw RasterFault(RasterFault::Kind::truncated);
        const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
        file_.reset(WebPDemux(&data));
        if (!file_ || !WebPDemuxGetFrame(file_.get(), 1, &frame_))
            throw RasterFault(RasterFault::Kind::damaged);
    }

    RasterHeader header() const {
        return {.width = WebPDemuxGetI(file_.get(), WEBP_FF_CANVAS_WIDTH),
                .height = WebPDemuxGetI(file_.get(), WEBP_FF_CANVAS_HEIGHT),
                .orientation = exif_orientation(chunk("EXIF")),
                .profile = std::string(chunk("ICCP"))};
    }

    /// Into a single pixel, since only the outcome matters.
    void verify() const {
        WebPDecoderConfig config;
        WebPInitDecoderConfig(&config);
        config.options.bypass_filtering = config.options.no_fancy_upsampling = 1;
        config.options.use_cropping = config.options.crop_width = config.options.crop_height = 1;
        // Decoding stops below what is cropped, so the pixel is in the last row.
        config.options.crop_top = frame_.height - 1;
        decode(config);
    }

    void read(SampleSink& sink) const {
        const RasterHeader canvas = header();
        const auto width = static_cast<std::size_t>(frame_.width);
        const auto height = static_cast<std::size_t>(frame_.height);
        // The first frame of an animation may leave part of the canvas clear.
        const bool has_alpha = frame_.has_alpha || width != canvas.width || height != canvas.height;
        WebPDecoderConfig config;
        WebPInitDecoderConfig(&config);
        config.output.colorspace = has_alpha ? MODE_RGBA : MODE_RGB;
        const DecodedWebp decoded = decode(config);
        sink.start({canvas.width, canvas.height, has_alpha});
        const WebPRGBABuffer& rows = decoded->u.RGBA;
        for (std::size_t y = 0; y < height; ++y) {
            sink.put({static_cast<std::size_t>(frame_.x_offset), frame_.y_offset + y, width},
                     rows.rgba + y * rows.stride);
        }
    }

private:
    using DecodedWebp = Owned<WebPDecBuffer, WebPFreeDecBuffer>;

    std::string_view chunk(const char* name) const {
        WebPChunkIterator found;
        if (!WebPDemuxGetChunk(file_.get(), name, 1, &found)) return {};
        return {reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size};
    }

    DecodedWebp decode(WebPDecoderConfig& config) const {
        const VP8StatusCode status =
            WebPDecode(frame_.fragment.bytes, frame_.fragment.size, &config);
        if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
        if (status != VP8_STATUS_OK) throw RasterFault(RasterFault::Kind::damaged);
        return DecodedWebp(&config.output);
    }

    Owned<WebPDemuxer, WebPDemuxDelete> file_;
    WebPIterator frame_{};
};

bool is_webp(std::string_view bytes) {
    return bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP";
}

} // namespace

const RasterFormat webp_format{
    Picture::Format::webp,
    "WebP",
    is_webp,
    [](std::string_view bytes) { return WebpReader(bytes).header(); },
    [](std::string_view bytes) { WebpReader(bytes).verify(); },
    [](std::string_view bytes, double, SampleSink& sink) { WebpReader(bytes).read(sink); }};

} // namespace playproof::face
