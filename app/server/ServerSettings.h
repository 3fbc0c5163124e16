#pragma once

#include <QByteArray>

#include <chrono>

namespace egoscope {

struct ServerSettings {
    QByteArray appUrl = "https://drawtonomy.com"; ///< The base of the URL. Only its origin may read.
    quint16 port = 0;                             ///< Zero for a free one.

    int maxConnections = 500;
    qsizetype maxRequestBytes = 16 << 10;
    qsizetype maxUnreadBytes = 256 << 10; ///< Of events, beyond what the system holds for a client.

    /// For a whole request to arrive, and for a reply to make any progress.
    std::chrono::milliseconds patience = std::chrono::seconds(10);

    std::chrono::milliseconds keepalive = std::chrono::seconds(30);
};

} // namespace egoscope
