#include "base/owned.hpp"
#include "face/raster/format.hpp"
#include "face/raster/raster_file.hpp"

// libjpeg's headers need this first.
#include <cstdio>

#include <jpeglib.h>

#include <jerror.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace playproof::face {
namespace {

/// Cameras leave a few stray bytes after the pixels. More than this means that the pixels ended
/// too soon, unless the bytes are mere padding.
constexpr std::size_t most_stray_bytes = 16;
/// A real file has about ten, and each costs a pass over the whole picture.
constexpr int most_scans = 200;
/// With more at hand, libjpeg takes a short cut that does not report bad codes.
constexpr std::size_t careful_piece = 256;

class JpegReader {
public:
    /// libjpeg is given `piece` bytes at a time.
    explicit JpegReader(std::string_view bytes, std::size_t piece = SIZE_MAX)
        : bytes_(bytes), piece_(piece) {
        jpeg_.err = jpeg_std_error(&errors_);
        errors_.error_exit = fail;
        errors_.emit_message = warn;
        jpeg_.client_data = this;
        jpeg_create_decompress(&jpeg_);
        source_.init_source = source_.term_source = [](j_decompress_ptr) {};
        source_.fill_input_buffer = refill;
        source_.skip_input_data = skip;
        source_.resync_to_restart = jpeg_resync_to_restart;
        jpeg_.src = &source_;
        progress_.progress_monitor = count_scans;
        jpeg_.progress = &progress_;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    RasterHeader header() {
        jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xFFFF);
        jpeg_save_markers(&jpeg_, JPEG_APP0 + 2, 0xFFFF);
        read_header();
        RasterHeader header{.width = jpeg_.image_width, .height = jpeg_.image_height};
        if (jpeg_.num_components == 1) header.model = ColourModel::grey;
        if (jpeg_.num_components == 4) header.model = ColourModel::cmyk;
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker; marker = marker->next) {
            const std::string_view data(reinterpret_cast<char*>(marker->data), marker->data_length);
            if (data.starts_with("Exif")) header.orientation = exif_orientation(data);
            if (data.starts_with("Exif")) header.dpi = exif_resolution(data);
            if (data.starts_with("ICC_PROFILE")) header.is_profile_broken = true;
        }
        if (jpeg_.density_unit != 0)
            header.dpi = jpeg_.X_density * (jpeg_.density_unit == 1 ? 1 : 2.54);
        JOCTET* profile = nullptr;
        if (unsigned size = 0; jpeg_read_icc_profile(&jpeg_, &profile, &size)) {
            const Owned<JOCTET, free> owner(profile);
            header.profile.assign(reinterpret_cast<char*>(profile), size);
            header.is_profile_broken = false;
        }
        // PDF has no arithmetic coding, and knows RGB from YCbCr only by Adobe's marker.
        header.suits_pdf = !jpeg_.arith_code && parse_jpeg(bytes_).width == header.width &&
                           (jpeg_.jpeg_color_space != JCS_RGB || jpeg_.saw_Adobe_marker);
        return header;
    }

    void read(double needed, SampleSink& sink) {
        read_header();
        // Halving up to three times costs less than reading it whole.
        while (jpeg_.scale_denom < 8 && needed * jpeg_.scale_denom <= 0.5) jpeg_.scale_denom *= 2;
        jpeg_start_decompress(&jpeg_);
        sink.start({jpeg_.output_width, jpeg_.output_height});
        std::vector<JSAMPLE> row(std::size_t{jpeg_.output_width} * jpeg_.output_components);
        for (std::size_t y = 0; y < jpeg_.output_height; ++y) {
            JSAMPROW start = row.data();
            jpeg_read_scanlines(&jpeg_, &start, 1);
            // Photoshop stores inks inverted, and every other program follows it.
            if (jpeg_.output_components == 4) {
                for (JSAMPLE& ink : row) ink = static_cast<JSAMPLE>(255 - ink);
            }
            sink.put({.y = y, .count = jpeg_.output_width}, row.data());
        }
        jpeg_finish_decompress(&jpeg_);
    }

private:
    static JpegReader& reader_of(void* client) { return *static_cast<JpegReader*>(client); }

    void read_header() {
        jpeg_read_header(&jpeg_, TRUE);
        if (jpeg_.out_color_space == JCS_UNKNOWN)
            throw RasterFault(RasterFault::Kind::unsupported, "it is not grey, RGB or CMYK");
    }

    [[noreturn]] static void fail(j_common_ptr jpeg) {
        std::array<char, JMSG_LENGTH_MAX> text{};
        jpeg->err->format_message(jpeg, text.data());
        const int code = jpeg->err->msg_code;
        const bool is_rare_kind = code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED ||
                                  code == JERR_IMAGE_TOO_BIG;
        throw RasterFault(is_rare_kind ? RasterFault::Kind::unsupported
                                       : RasterFault::Kind::damaged,
                          text.data());
    }

    bool are_harmless(std::size_t stray) const {
        if (jpeg_.input_scan_number == 0 || stray <= most_stray_bytes) return true;
        const std::string_view before = bytes_.substr(0, given_ - source_.bytes_in_buffer);
        // The ends may hold the last of the pixels and the start of the marker.
        const std::string_view middle =
            before.substr(before.size() - std::min(stray, before.size()))
                .substr(most_stray_bytes / 2, stray - most_stray_bytes);
        return middle.find_first_not_of(std::string_view("\0\xFF", 2)) == std::string_view::npos;
    }

    static void warn(j_common_ptr jpeg, int level) {
        if (level >= 0) return; // only a trace
        switch (jpeg->err->msg_code) {
        case JWRN_ADOBE_XFORM:
        case JWRN_BOGUS_ICC:
        case JWRN_JFIF_MAJOR:
        case JWRN_NOT_SEQUENTIAL: return;
        case JWRN_EXTRANEOUS_DATA:
            if (reader_of(jpeg->client_data).are_harmless(jpeg->err->msg_parm.i[0])) return;
            fail(jpeg);
        default: fail(jpeg);
        }
    }

    static boolean refill(j_decompress_ptr jpeg) {
        JpegReader& reader = reader_of(jpeg->client_data);
        if (reader.given_ >= reader.bytes_.size()) throw RasterFault(RasterFault::Kind::truncated);
        const std::string_view piece = reader.bytes_.substr(reader.given_, reader.piece_);
        reader.given_ += piece.size();
        jpeg->src->next_input_byte = reinterpret_cast<const JOCTET*>(piece.data());
        jpeg->src->bytes_in_buffer = piece.size();
        return TRUE;
    }

    static void skip(j_decompress_ptr jpeg, long count) {
        std::size_t& given = reader_of(jpeg->client_data).given_;
        given = given - jpeg->src->bytes_in_buffer + static_cast<std::size_t>(std::max(count, 0L));
        jpeg->src->bytes_in_buffer = 0;
    }

    static void count_scans(j_common_ptr jpeg) {
        if (reader_of(jpeg->client_data).jpeg_.input_scan_number > most_scans)
            throw RasterFault(RasterFault::Kind::unsupported, "it has over 200 progressive scans");
    }

    std::string_view bytes_;
    std::size_t piece_;
    std::size_t given_ = 0;
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_source_mgr source_{};
    jpeg_progress_mgr progress_{};
};

void verify_jpeg(std::string_view bytes) {
    SampleSink nowhere;
    JpegReader(bytes, careful_piece).read(0, nowhere);
}

} // namespace

const RasterFormat jpeg_format{
    Picture::Format::jpeg,
    "JPEG",
    [](std::string_view bytes) { return bytes.starts_with(jpeg_signature); },
    [](std::string_view bytes) { return JpegReader(bytes).header(); },
    verify_jpeg,
    [](std::string_view bytes, double needed, SampleSink& sink) {
        JpegReader(bytes).read(needed, sink);
    }};

} // namespace playproof::face
