#include "pdf/deflate.hpp"

#include "base/owned.hpp"

#include <libdeflate.h>

#include <new>

namespace playproof::pdf {

std::string deflated(std::string_view bytes) {
    constexpr int level = 3;
    const Owned<libdeflate_compressor, libdeflate_free_compressor> compressor(
        libdeflate_alloc_compressor(level));
    if (!compressor) throw std::bad_alloc();
    std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                           packed.data(), packed.size()));
    packed.shrink_to_fit();
    return packed;
}

std::optional<std::string> inflated(std::string_view bytes, std::size_t size) {
    const Owned<libdeflate_decompressor, libdeflate_free_decompressor> decompressor(
        libdeflate_alloc_decompressor());
    if (!decompressor) throw std::bad_alloc();
    std::string plain(size, '\0');
    const auto result = libdeflate_zlib_decompress(decompressor.get(), bytes.data(), bytes.size(),
                                                   plain.data(), size, nullptr);
    if (result != LIBDEFLATE_SUCCESS) return std::nullopt;
    return plain;
}

std::uint32_t checksum(std::string_view bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

} // namespace playproof::pdf
