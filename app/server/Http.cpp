#include "app/server/Http.h"

#include <QMap>
#include <QRegularExpression>

#include <map>

namespace egoscope::http {
namespace {

QByteArray wordsOf(int status)
{
    static const std::map<int, QByteArray> words{{200, "OK"},
                                                 {204, "No Content"},
                                                 {400, "Bad Request"},
                                                 {403, "Forbidden"},
                                                 {404, "Not Found"},
                                                 {431, "Request Header Fields Too Large"},
                                                 {501, "Not Implemented"},
                                                 {503, "Service Unavailable"}};
    return words.at(status);
}

} // namespace

std::optional<Request> parse(const QByteArray& head)
{
    static const QRegularExpression firstLine(R"(^([A-Za-z-]+) (/[^?#\s]*|\*)\S* HTTP/1\.([01])\r?$)");
    static const QRegularExpression header(R"(^([^\s:]+):(.*)$)");
    static const QRegularExpression loopback(R"(^(127\.0\.0\.1|localhost)(:\d+)?$)");

    const QStringList lines = QString::fromLatin1(head).trimmed().split('\n');
    const QRegularExpressionMatch start = firstLine.match(lines.front());
    if (!start.hasMatch())
        return std::nullopt;
    QMultiMap<QString, QString> headers;
    for (const QString& line : lines.mid(1)) {
        const QRegularExpressionMatch parts = header.match(line.toLower());
        if (!parts.hasMatch())
            return std::nullopt;
        headers.insert(parts.captured(1), parts.captured(2).trimmed());
    }

    // A body is never read, so what follows it cannot be taken for a request.
    const bool hasBody = headers.contains("transfer-encoding") ||
                         headers.count("content-length") != headers.count("content-length", "0");
    return Request{start.captured(1).toLatin1(),
                   QByteArray::fromPercentEncoding(start.captured(2).mid(1).toLatin1()).toStdString(),
                   headers.count("host") == 1 && loopback.match(headers.value("host")).hasMatch(),
                   hasBody || start.captured(3) == "0" || headers.value("connection").contains("close")};
}

Reply refusal(int status)
{
    return {status, "text/plain; charset=utf-8",
            std::make_shared<const std::string>(wordsOf(status).toLower().toStdString() + '\n')};
}

QByteArray headOf(const Reply& reply, const QByteArray& origin, bool isLast)
{
    QByteArray head = "HTTP/1.1 " + QByteArray::number(reply.status) + ' ' + wordsOf(reply.status) + "\r\n";
    if (!reply.type.isEmpty())
        head += "Content-Type: " + reply.type + "\r\n";
    if (reply.body)
        head += "Content-Length: " + QByteArray::number(qsizetype(reply.body->size())) + "\r\n";
    if (isLast)
        head += "Connection: close\r\n";
    return head + "Access-Control-Allow-Origin: " + origin + "\r\nVary: Origin\r\nCache-Control: no-store\r\n" +
           reply.extraHeaders + "\r\n";
}

} // namespace egoscope::http
