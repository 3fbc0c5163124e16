#pragma once

#include <QByteArray>

#include <memory>
#include <optional>
#include <string>

/// As much of HTTP/1.1 as the tab needs.
namespace egoscope::http {

struct Request {
    QByteArray method;
    std::string path; ///< Decoded, without the query and the leading slash.
    bool isForLoopback =
        false;           ///< By its one `Host`. A page that has rebound its own name to 127.0.0.1 sends that name.
    bool isLast = false; ///< The connection is not to be used again.
};

/// `head` ends with its empty line. None when it is malformed.
[[nodiscard]] std::optional<Request> parse(const QByteArray& head);

struct Reply {
    int status = 200;
    QByteArray type;
    std::shared_ptr<const std::string> body; ///< Null for a stream, which ends with the connection.
    QByteArray extraHeaders;
};

/// With the status's own words as its body.
[[nodiscard]] Reply refusal(int status);

/// The status line and the headers, which let only `origin` read the reply.
[[nodiscard]] QByteArray headOf(const Reply& reply, const QByteArray& origin, bool isLast);

} // namespace egoscope::http
