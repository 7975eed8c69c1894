#include "base/deflate.hpp"
#include "base/owned.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <algorithm>
#include <new>

namespace playproof {

/// ISA-L unpacks a photograph in two thirds of libdeflate's time, but packs less tightly.
std::size_t inflate_into(std::span<char> plain, std::string_view bytes) {
    const auto size_of = [](auto all) {
        return static_cast<std::uint32_t>(std::min<std::size_t>(all.size(), UINT32_MAX));
    };
    const auto state = std::make_unique_for_overwrite<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    state->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
    state->avail_in = size_of(bytes);
    state->next_out = reinterpret_cast<std::uint8_t*>(plain.data());
    state->avail_out = size_of(plain);
    const int result = isal_inflate_stateless(state.get());
    if (result == ISAL_OUT_OVERFLOW) return SIZE_MAX;
    return result == ISAL_DECOMP_OK ? state->total_out : 0;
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
