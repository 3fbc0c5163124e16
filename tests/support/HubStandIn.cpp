#include "tests/support/HubStandIn.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUrlQuery>

namespace egoscope::test {
namespace {

constexpr QLatin1String treePath("/api/datasets/TUM-AVS/PlannerForge-Scenarios/tree/main");
constexpr QLatin1String resolvePath("/datasets/TUM-AVS/PlannerForge-Scenarios/resolve/main/");
constexpr QLatin1String storePath("/store/");

QJsonObject entryOf(const QString& name, const QByteArray& bytes)
{
    const auto hashOf = [](const QByteArray& data, QCryptographicHash::Algorithm algorithm) {
        return QString(QCryptographicHash::hash(data, algorithm).toHex());
    };
    const bool isLarge = name.contains("large");
    const QByteArray blob = isLarge ? "a pointer" : bytes;
    QJsonObject entry{
        {"type", "file"},
        {"path", name},
        {"size", bytes.size()},
        {"oid", hashOf("blob " + QByteArray::number(blob.size()) + '\0' + blob, QCryptographicHash::Sha1)}};
    if (isLarge)
        entry["lfs"] = QJsonObject{{"oid", hashOf(bytes, QCryptographicHash::Sha256)}, {"size", bytes.size()}};
    return entry;
}

} // namespace

HubStandIn::HubStandIn() : m_server([this](const QUrl& url, const QByteArray&) { return answer(url); })
{
    qputenv("HF_ENDPOINT", endpoint().c_str());
}

QByteArray HubStandIn::answer(const QUrl& url)
{
    const QString path = url.path();
    QByteArray bytes = httpAnswer(404);
    if (path.startsWith(resolvePath)) {
        bytes = httpAnswer(302, "Found. Redirecting to where the file is kept.",
                           "Location: /store/" + QUrl::toPercentEncoding(path.mid(resolvePath.size()), "/") + "\r\n");
    } else if (path == treePath || path.startsWith(storePath)) {
        const QString& name = asked.emplace_back(path == treePath ? "tree" : path.mid(storePath.size()));
        if (faults.contains(name))
            bytes = faults.at(name);
        else if (files.contains(name))
            bytes = httpAnswer(200, files.at(name));
        else if (const QUrlQuery query(url); query.queryItemValue("recursive") == "true")
            bytes = page(query.queryItemValue("cursor").toUInt());
    }
    return bytes;
}

QByteArray HubStandIn::page(std::size_t first) const
{
    QJsonArray entries{QJsonObject{{"type", "directory"}, {"path", "folder.xml"}, {"size", 0}}};
    for (std::size_t i = 0; const auto& [name, bytes] : files)
        if (i++ / 2 == first / 2)
            entries << entryOf(name, bytes);
    const QString link = QString("Link: <%1%2?recursive=true&cursor=%3>; rel=\"next\"\r\n")
                             .arg(endpoint().c_str(), treePath, QString::number(first + 2));
    return httpAnswer(200, QJsonDocument(entries).toJson(), first + 2 < files.size() ? link.toUtf8() : "");
}

} // namespace egoscope::test
