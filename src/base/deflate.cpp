#include "base/deflate.hpp"
#include "base/owned.hpp"

#include <libdeflate.h>
#include <new>

namespace playproof {

std::size_t inflate_into(std::span<char> plain, std::string_view bytes) {
    const Owned<libdeflate_decompressor, libdeflate_free_decompressor> decompressor(
        libdeflate_alloc_decompressor());
    if (!decompressor) throw std::bad_alloc();
    std::size_t size = 0;
    const auto result = libdeflate_zlib_decompress(decompressor.get(), bytes.data(), bytes.size(),
                                                   plain.data(), plain.size(), &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return SIZE_MAX;
    return result == LIBDEFLATE_SUCCESS ? size : 0;
}

std::string deflated(std::string_view bytes, int level) {
    const Owned<libdeflate_compressor, libdeflate_free_compressor> compressor(
        libdeflate_alloc_compressor(level));
    if (!compressor) throw std::bad_alloc();
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    const auto buffer = std::make_unique_for_overwrite<char[]>(room);
    return {buffer.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                   buffer.get(), room)};
}

std::optional<std::string> inflated(std::string_view bytes, std::size_t size) {
    std::string plain(size, '\0');
    if (inflate_into(plain, bytes) != size) return std::nullopt;
    return plain;
}

std::size_t inflated_size(std::string_view bytes, std::size_t most) {
    return inflate_into({std::make_unique_for_overwrite<char[]>(most).get(), most}, bytes);
}

std::uint32_t crc32_of(std::string_view bytes, std::uint32_t before) {
    return libdeflate_crc32(before, bytes.data(), bytes.size());
}

std::uint32_t adler32_of(std::string_view bytes) {
    return libdeflate_adler32(1, bytes.data(), bytes.size());
}

} // namespace playproof
