#pragma once

#include "tests/support/HttpStandIn.h"

#include <QDateTime>
#include <QTemporaryDir>
#include <QUrlQuery>

namespace egoscope::test {

/// An invented map around a point: a crossing with lights there, a roundabout 300 m east of it, a country road on from
/// that, and a motorway 700 m to the south with an exit and an entry. The roundabout turns for right-hand traffic.
[[nodiscard]] std::string townOsm(double latitude = 48, double longitude = 11);

/// Nominatim and Overpass on loopback. While it lives they are the default endpoints, with an empty cache. It knows
/// the place `Testville`, and answers any box with `townOsm()`.
class MapStandIn {
public:
    struct Request {
        QString service; ///< `search` or `interpreter`.
        QUrlQuery query;
        QByteArray head;
        QDateTime time;
    };

    MapStandIn();

    QList<QByteArray> faults; ///< Raw answers for the next requests, in place of the usual.
    QList<Request> requests;

private:
    QByteArray answer(const QUrl& url, const QByteArray& head);

    QTemporaryDir m_cache;
    HttpStandIn m_server;
};

} // namespace egoscope::test
