#include "app/library/Download.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/http/HttpClient.h"
#include "model/io/Files.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr qint64 mostPageBytes = 16'000'000;
constexpr qint64 mostFileBytes = 100'000'000;
constexpr qint64 mostTotalBytes = 5'000'000'000;
constexpr int mostPages = 100;
constexpr const char* downloadAgain = "download again to go on from here";
constexpr const char* checkEndpoint = "check HF_ENDPOINT";

struct ListedFile {
    QString path;
    qint64 size = 0;
    QString checksum;
    bool isLarge = false; ///< It is kept in Git LFS, which goes by its SHA-256. Any other goes by its id in Git.

    [[nodiscard]] bool isIn(QByteArrayView bytes) const
    {
        QCryptographicHash hash(isLarge ? QCryptographicHash::Sha256 : QCryptographicHash::Sha1);
        if (!isLarge)
            hash.addData("blob " + QByteArray::number(bytes.size()) + '\0');
        hash.addData(bytes);
        return hash.result().toHex() == checksum;
    }
};

QUrl below(const std::string& endpoint, const QString& path)
{
    QUrl url = webAddress(endpoint, "HF_ENDPOINT").adjusted(QUrl::StripTrailingSlash);
    url.setPath((url.path() == "/" ? "" : url.path()) + path);
    return url;
}

ListedFile fileOf(const QJsonValue& entry, const std::string& source)
{
    const bool isLarge = entry["lfs"].isObject();
    ListedFile file{entry["path"].toString(), entry["size"].toInteger(-1),
                    (isLarge ? entry["lfs"] : entry)["oid"].toString(), isLarge};
    if (file.size < 0 || file.size > mostFileBytes)
        throw InputError({source, 0,
                          fmt::format("lists {} with no size, or one over the limit of {} MB",
                                      inQuotes(file.path.toStdString()), mostFileBytes / 1'000'000),
                          checkEndpoint});
    return file;
}

std::vector<ListedFile> listFiles(HttpClient& client, const std::string& endpoint)
{
    QUrl url = below(endpoint, "/api/datasets/" + textOf(publicCollection) + "/tree/main");
    url.setQuery("recursive=true");
    std::vector<ListedFile> files;
    qint64 bytes = 0;
    for (int page = 1; url.hasQuery(); ++page) {
        const HttpAnswer answer = client.get(url, mostPageBytes);
        const QJsonDocument listing = QJsonDocument::fromJson(answer.body);
        if (!listing.isArray())
            throw InputError({nameOf(url), 0, "is not a list of files", checkEndpoint});
        for (const QJsonArray entries = listing.array(); const QJsonValue entry : entries)
            if (entry["type"] == "file" && entry["path"].toString().endsWith(".xml"))
                bytes += files.emplace_back(fileOf(entry, nameOf(url))).size;
        if (page > mostPages || bytes > mostTotalBytes)
            throw InputError({nameOf(url), 0,
                              fmt::format("lists more than the limit of {} pages or {} GB", mostPages,
                                          mostTotalBytes / 1'000'000'000),
                              checkEndpoint});
        // Only the cursor is taken, since a mirror's links may name the Hub itself.
        url.setQuery(answer.next.query(QUrl::FullyEncoded));
    }
    if (files.empty())
        throw InputError({nameOf(url), 0, "lists no XML file", checkEndpoint});
    return files;
}

/// Throws unless the name stays in the folder, also through the links that are there.
fs::path placeOf(const ListedFile& file, const fs::path& folder)
{
    static const QRegularExpression notPlain(R"((^|/)\.{0,2}/|[\\\x00-\x1f])");
    fs::path path = folder / toPath(file.path);
    std::error_code ignored;
    const auto resolved = [&ignored](const fs::path& each) {
        return (fs::weakly_canonical(each, ignored) / "").string();
    };
    if (file.path.contains(notPlain) || !resolved(path.parent_path()).starts_with(resolved(folder)))
        throw InputError({folder, 0,
                          "the server's file " + inQuotes(file.path.toStdString()) + " would not be in this folder",
                          "check HF_ENDPOINT, or choose an empty folder"});
    return path;
}

bool isTaken(const fs::path& path)
{
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

bool holds(const fs::path& path, const ListedFile& file)
{
    std::error_code ignored;
    std::string bytes;
    if (fs::file_size(path, ignored) == std::uintmax_t(file.size))
        errorOf([&] { bytes = readFile(path).bytes; });
    return file.isIn(bytes);
}

std::string fetch(HttpClient& client, const std::string& endpoint, const ListedFile& file)
{
    const QUrl url = below(endpoint, "/datasets/" + textOf(publicCollection) + "/resolve/main/" + file.path);
    const QByteArray bytes = client.get(url, file.size).body;
    if (!file.isIn(bytes))
        throw InputError({nameOf(url), 0,
                          bytes.size() < file.size ? "the answer was cut off" : "does not have the listed checksum",
                          downloadAgain});
    return bytes.toStdString();
}

} // namespace

std::string hubEndpoint()
{
    const QString chosen = qEnvironmentVariable("HF_ENDPOINT");
    return chosen.isEmpty() ? "https://huggingface.co" : chosen.toStdString();
}

std::string DownloadResult::text() const
{
    std::string line = fmt::format("downloaded {} of {} files", fetched, fetched + present + different.size());
    if (present > 0)
        line += fmt::format("; already there: {}", present);
    if (!different.empty())
        line +=
            fmt::format("; yours differ and are kept: {}, such as {}", different.size(), inQuotes(different.front()));
    return line;
}

DownloadResult downloadCollection(const DownloadRequest& request, const Progress& progress)
{
    HttpClient client({downloadAgain, "check HF_ENDPOINT, and whether the collection has moved"}, progress.stop);
    const std::vector<ListedFile> files = listFiles(client, request.endpoint);
    std::vector<fs::path> paths(files.size());
    std::ranges::transform(files, paths.begin(), [&](const ListedFile& file) { return placeOf(file, request.folder); });

    DownloadResult result;
    for (std::size_t i = 0; i < files.size(); ++i) {
        progress.report(double(i) / double(files.size()));
        const bool isMissing = !isTaken(paths[i]);
        const FileContent content{paths[i], isMissing ? fetch(client, request.endpoint, files[i]) : ""};
        if (isMissing && !isTaken(paths[i])) { // The user may have put one there meanwhile.
            writeFile(content);
            ++result.fetched;
        } else if (holds(paths[i], files[i])) {
            ++result.present;
        } else {
            result.different.push_back(files[i].path.toStdString());
        }
    }
    return result;
}

} // namespace egoscope
