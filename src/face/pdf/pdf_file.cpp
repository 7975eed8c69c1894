#include "face/pdf/pdf_file.hpp"

#include "base/deflate.hpp"
#include "base/files/read_file.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "face/pdf/page_reader.hpp"
#include "face/raster/format.hpp"

#include <fmt/core.h>
#include <qpdf/Pipeline.hh>
#include <qpdf/QPDFExc.hh>
#include <qpdf/QPDFPageDocumentHelper.hh>

#include <algorithm>

namespace playproof::face {
namespace {

constexpr std::size_t largest_pdf = 1024 * mebibyte;
constexpr std::size_t most_pdf_pages = 5'000;
constexpr std::size_t largest_pdf_stream = 32 * mebibyte;
constexpr std::size_t most_unpacked_of_a_pdf = 2048 * mebibyte;
constexpr std::size_t most_kept_page_bytes = 128 * mebibyte;
/// Pictures are copied as they are, so looking for damage in them is all that unpacks them. It
/// stops after about this many bytes of pixels, which a JPEG gives twenty times as slowly.
constexpr std::size_t most_checked_pixels = 160 * mebibyte;
constexpr std::size_t cost_of_a_jpeg_byte = 20;

class ByteCounter : public Pipeline {
public:
    ByteCounter() : Pipeline("count", nullptr) {}

    void write(const unsigned char* /*bytes*/, std::size_t size) override {
        count += size;
        if (count > largest_pdf_stream) throw std::runtime_error("too large");
    }
    void finish() override {}

    std::size_t count = 0;
};

bool has_only_filter(const PdfObject& stream, const std::string& name) {
    PdfObject filter = entry_of(stream, "/Filter");
    return (items_of(filter).size() == 1 ? filter.getArrayItem(0) : filter).isNameAndEquals(name);
}

/// Over the limit for one that is; nothing for one that is damaged.
std::optional<std::size_t> unpacked_size(PdfObject stream) {
    if (has_only_filter(stream, "/FlateDecode")) {
        constexpr std::size_t packed_nothing = 16;
        const auto packed = stream.getRawStreamData();
        const std::size_t size = inflated_size(view_of(*packed), largest_pdf_stream);
        if (size == 0 && packed->getSize() > packed_nothing) return std::nullopt;
        return std::min(size, largest_pdf_stream + 1);
    }
    ByteCounter counter;
    const bool went_well = stream.pipeStreamData(&counter, nullptr, 0, qpdf_dl_specialized, true);
    if (!went_well && counter.count <= largest_pdf_stream) return std::nullopt;
    return counter.count;
}

/// What it cost to look; nothing for one that is damaged.
std::optional<std::size_t> check_image(PdfObject image) {
    if (has_only_filter(image, "/FlateDecode")) return unpacked_size(image);
    if (!has_only_filter(image, "/DCTDecode")) return 0;
    const auto data = image.getRawStreamData();
    try {
        const RasterHeader header = jpeg_format.header(view_of(*data));
        if (header.width * header.height <= most_pixels) jpeg_format.verify(view_of(*data));
    } catch (const RasterFault& fault) {
        if (fault.kind != RasterFault::Kind::unsupported) return std::nullopt;
    }
    return data->getSize() * cost_of_a_jpeg_byte;
}

} // namespace

PdfFile::PdfFile(fs::path path, const Place& named_at)
    : path_(std::move(path)), place_(named_at.source ? named_at : place_of_file(path_)),
      bytes_(read_bytes(path_, named_at, largest_pdf)),
      fingerprint_(Fingerprint().add(crc32_of(bytes_)).add(adler32_of(bytes_)).number()) {
    constexpr std::size_t margin = 1024;
    if (std::string_view(bytes_).substr(0, margin).find("%PDF-") == std::string_view::npos) {
        throw Failure(
            Code::bad_pdf,
            fmt::format("\"{}\" is {}", path_.string(),
                        bytes_.empty() ? "an empty file" : "not a PDF, whatever its name"),
            place_, "download or export it again");
    }
    if (bytes_.rfind("%%EOF") == std::string::npos ||
        bytes_.find("endobj", bytes_.rfind("%%EOF")) != std::string::npos)
        refuse_damage("it is cut short");
    try {
        open();
    } catch (const QPDFExc& error) {
        if (error.getErrorCode() != qpdf_e_password && error.getErrorCode() != qpdf_e_unsupported)
            refuse_damage(error.getMessageDetail());
        throw Failure(Code::encrypted_pdf,
                      fmt::format("\"{}\" is encrypted, and needs a password", path_.string()),
                      place_, "open it with its password, and save a copy that has none");
    } catch (const std::runtime_error& error) {
        refuse_damage(error.what());
    } catch (const std::logic_error& error) {
        refuse_damage(error.what());
    }
}

void PdfFile::open() {
    QPDF& file = *objects_;
    file.setSuppressWarnings(true);
    file.processMemoryFile("PDF", bytes_.data(), bytes_.size());
    if (!file.allowPrintHighRes() || !(file.allowExtractAll() || file.allowModifyAssembly())) {
        throw Failure(Code::encrypted_pdf,
                      fmt::format("\"{}\" is encrypted, and does not allow its pages to be {}",
                                  path_.string(), file.allowPrintHighRes() ? "copied" : "printed"),
                      place_, "ask its maker for a copy without restrictions");
    }
    pages_ = file.getAllPages();
    if (pages_.empty()) refuse_damage("it has no pages");
    if (pages_.size() > most_pdf_pages)
        refuse_size("has more than " + counted(most_pdf_pages, "page"));
    check_streams();
    for (const QPDFExc& warning : file.getWarnings()) {
        const std::string& detail = warning.getMessageDetail();
        if (detail.find("not found in file after") != std::string::npos)
            refuse_damage("a part of it is missing");
        was_repaired_ = was_repaired_ || detail.find("duplicated key") == std::string::npos;
    }
    // What was typed into a form, or stamped on a page, is part of what that page prints.
    const auto has_notes = [](const PdfObject& page) {
        return !items_of(entry_of(page, "/Annots")).empty();
    };
    if (std::ranges::any_of(pages_, has_notes))
        QPDFPageDocumentHelper(file).flattenAnnotations(an_print);
    resources_.emplace(file.getRoot());
    PdfObject duplex = entry_of(entry_of(file.getRoot(), "/ViewerPreferences"), "/Duplex");
    if (duplex.isName()) duplex_ = duplex.getName();
}

void PdfFile::check_streams() {
    std::size_t pixels = 0, unpacked = 0;
    for (PdfObject& object : objects_->getAllObjects()) {
        if (!object.isStream() || entry_of(object, "/Type").isNameAndEquals("/EmbeddedFile") ||
            entry_of(object, "/Type").isNameAndEquals("/XRef"))
            continue;
        const bool is_image = !entry_of(object, "/Height").isNull();
        if (is_image && pixels > most_checked_pixels) continue;
        const auto size = is_image ? check_image(object) : unpacked_size(object);
        if (!size) refuse_damage(is_image ? "a picture is broken" : "a page or a font is broken");
        (is_image ? pixels : unpacked) += *size;
        if (!is_image && (*size > largest_pdf_stream || unpacked > most_unpacked_of_a_pdf))
            refuse_size("has a drawing or font of more than 32 MiB, or 2 GiB of them in all");
    }
}

std::shared_ptr<const PageContent> PdfFile::page(int number) {
    const std::scoped_lock guard(lock_);
    if (const auto known = kept_.find(number); known != kept_.end()) return known->second;
    std::shared_ptr<const PageContent> page;
    try {
        page = std::make_shared<const PageContent>(
            read_page(pages_.at(static_cast<std::size_t>(number - 1)), *resources_));
    } catch (const std::length_error&) {
        refuse_size(fmt::format("draws more than a million things on page {}", number));
    } catch (const std::runtime_error& error) {
        refuse_damage(fmt::format("page {}: {}", number, error.what()));
    }
    const auto bytes_of = [](const PageContent& content) {
        return content.operators.size() + content.marks.size() * sizeof(Mark) +
               content.steps.size() * sizeof(Step);
    };
    // Pages are read in order, and more than once, so the early ones are the best to keep.
    while (kept_.size() > 2 && kept_bytes_ + bytes_of(*page) > most_kept_page_bytes) {
        const auto before = kept_.lower_bound(number - 1);
        const auto dropped = std::prev(before == kept_.begin() ? kept_.end() : before);
        kept_bytes_ -= bytes_of(*dropped->second);
        kept_.erase(dropped);
    }
    kept_bytes_ += bytes_of(*page);
    return kept_[number] = std::move(page);
}

void PdfFile::refuse_damage(std::string_view detail) const {
    throw Failure(Code::bad_pdf, fmt::format("\"{}\" is damaged ({})", path_.string(), detail),
                  place_,
                  "download or export it again; or, if a viewer shows it, save it from there");
}

void PdfFile::refuse_size(std::string_view problem) const {
    throw Failure(Code::too_large, fmt::format("\"{}\" {}", path_.string(), problem), place_,
                  "export it in several parts, or as pictures");
}

} // namespace playproof::face
