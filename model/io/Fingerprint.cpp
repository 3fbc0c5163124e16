#include "model/io/Fingerprint.h"

// OpenSSL 3's newer interface loads its providers on first use, which takes longer than hashing a scenario.
#define OPENSSL_API_COMPAT 10101

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>

namespace egoscope {

std::string fingerprintOf(std::string_view bytes)
{
    if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; bytes.starts_with(byteOrderMark))
        bytes.remove_prefix(byteOrderMark.size());

    SHA256_CTX hash;
    SHA256_Init(&hash);
    for (std::size_t end = bytes.find('\r'); end != std::string_view::npos; end = bytes.find('\r')) {
        SHA256_Update(&hash, bytes.data(), end);
        bytes.remove_prefix(end + 1);
        if (!bytes.starts_with('\n'))
            SHA256_Update(&hash, "\n", 1);
    }
    SHA256_Update(&hash, bytes.data(), bytes.size());

    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), &hash);
    return fmt::format("sha256:{:02x}", fmt::join(digest, ""));
}

} // namespace egoscope
