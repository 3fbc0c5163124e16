#pragma once

#include "tests/support/HttpStandIn.h"

#include <map>

namespace egoscope::test {

/// A local server that answers for the public collection as the Hub does: a listing in pages of two, and files behind
/// a redirect. It is `HF_ENDPOINT` from then on, and answers while its thread handles events.
class HubStandIn {
public:
    HubStandIn();

    [[nodiscard]] std::string endpoint() const { return m_server.endpoint(); }

    std::map<QString, QByteArray> files; ///< One with `large` in its name is listed as being in Git LFS.

    /// Raw answers, in place of the usual, by a file's name or by `tree`. An empty one never comes.
    std::map<QString, QByteArray> faults;

    QStringList asked; ///< `tree` for each page, and the name of each file.

private:
    QByteArray answer(const QUrl& url);
    [[nodiscard]] QByteArray page(std::size_t first) const;

    HttpStandIn m_server;
};

} // namespace egoscope::test
