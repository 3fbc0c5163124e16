#include "app/server/Bundle.h"

#include "app/QtPaths.h"
#include "app/server/FolderFiles.h"
#include "model/io/Json.h"

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// As a form's value.
QByteArray encoded(const QByteArray& text)
{
    return text.toPercentEncoding(" ").replace(' ', '+');
}

} // namespace

QByteArray Bundle::url(const QByteArray& appUrl, const QByteArray& origin) const
{
    QByteArray text = appUrl;
    while (text.endsWith('/'))
        text.chop(1);
    text += "/?open=" +
            encoded(origin + '/' + QByteArray::fromStdString(files.at(FileKind::Scenario).name).toPercentEncoding("/"));
    for (const auto& [kind, file] : files)
        if (kind != FileKind::Scenario && !file.name.empty())
            text += '&' + textOf(nameOf(kind)).toLatin1() + '=' + encoded(QByteArray::fromStdString(file.name));
    return text;
}

std::map<std::string, std::string> Bundle::changesSince(const Bundle& earlier) const
{
    const auto hasChanged = [&](FileKind kind) {
        return files.contains(kind) &&
               (!earlier.files.contains(kind) || files.at(kind).name != earlier.files.at(kind).name ||
                files.at(kind).stamp != earlier.files.at(kind).stamp);
    };
    // The tab drops the sidecars with a solution, so those that still hold are named again.
    std::map<std::string, std::string> changes;
    for (const auto& [kind, file] : files)
        if (kind != FileKind::Scenario && !file.name.empty() && (hasChanged(kind) || hasChanged(FileKind::Solution)))
            changes.emplace(nameOf(kind), file.name);
    return changes;
}

Bundle bundleOf(const Snapshot& snapshot)
{
    const Run& run = *snapshot.run;
    Bundle bundle{run.folder(),
                  {run.scenario->fingerprint, run.solution ? run.solution->fingerprint : "", run.solutionPath}};
    const auto add = [&](FileKind kind, const fs::path& path, std::shared_ptr<const std::string> bytes,
                         FileStamp stamp) {
        const std::string name = nameWithin(bundle.folder, path);
        bundle.files[kind] = {path, name, std::move(bytes), stamp};
        if (name.empty())
            bundle.notices << textOf(
                Diagnostic{path, 0, "lies outside the scenario's folder, or links there, and so is not served",
                           "copy it into the folder"}
                    .text());
    };
    for (const auto& [kind, file] : run.files)
        if (kind != FileKind::Verdict || file->path != keptVerdictPathOf(run.verdictPath))
            add(kind, file->path, {file, &file->bytes}, snapshot.stampOf(file->path));

    if (run.solution)
        bundle.traceName = nameWithin(bundle.folder, tracePathOf(run.solutionPath));
    if (run.verdict && !bundle.files.contains(FileKind::Verdict)) {
        std::string bytes = stampedText(*run.verdict);
        if (const std::string error = errorOf([&] { bytes = keepOwnVerdict(run, WhenMissing::Write).value_or(bytes); });
            !error.empty())
            bundle.notices << textOf(error);
        add(FileKind::Verdict, run.verdictPath, std::make_shared<const std::string>(std::move(bytes)), {});
    }
    return bundle;
}

QByteArray eventOf(const std::map<std::string, std::string>& changes)
{
    Json data{{"files", Json::array()}, {"names", changes}};
    for (const auto& [kind, name] : changes)
        data["files"].push_back(kind);
    return "event: changed\ndata: " +
           QByteArray::fromStdString(data.dump(-1, ' ', true, Json::error_handler_t::replace)) + "\n\n";
}

} // namespace egoscope
