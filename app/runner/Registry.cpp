#include "app/runner/Registry.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/YamlFile.h"
#include "app/runner/Registration.h"

#include <QRegularExpression>
#include <QStandardPaths>

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr const char* example =
    "write planners:, indent a name below it, and below that command: PROGRAM {scenario} {out}";

std::vector<YamlFile::Entry> plannerEntriesOf(const YamlFile& yaml)
{
    const std::vector<YamlFile::Entry> top = yaml.entriesOf(yaml.root());
    for (const YamlFile::Entry& entry : top)
        if (entry.name != "planners")
            yaml.fail(entry.key, inQuotes(entry.key.Scalar()) + " is not expected here");
    return top.empty() ? top : yaml.entriesOf(top.front().value);
}

FileContent registryFile(const fs::path& path)
{
    std::error_code ignored;
    return !fs::exists(path, ignored) || fs::file_size(path, ignored) == 0 ? FileContent{path} : readFile(path);
}

/// The lines of an entry, without the comments and empty lines after it, which belong to the next.
std::pair<qsizetype, qsizetype> linesOf(const YAML::Node& key, const QStringList& lines)
{
    static const QRegularExpression content(R"([^\s])");
    const qsizetype first = key.Mark().line;
    qsizetype end = first + 1;
    for (qsizetype line = end; line < lines.size(); ++line) {
        const qsizetype indent = lines[line].indexOf(content);
        if (indent > key.Mark().column)
            end = line + 1;
        else if (indent >= 0 && lines[line][indent] != '#')
            break;
    }
    return {first, end};
}

std::string spliced(const YamlFile& yaml, const std::string& name, const std::string& registration)
{
    const std::vector<YamlFile::Entry> entries = plannerEntriesOf(yaml);
    const QString lineEnd = yaml.text().find("\r\n") == std::string::npos ? "\n" : "\r\n";
    QStringList lines = textOf(yaml.text()).split(lineEnd);
    if (!lines.back().isEmpty())
        lines << "";
    if (yaml.root().IsNull())
        lines.insert(lines.size() - 1, "planners:");

    static const QRegularExpression comment(R"((?<!\S)#.*)");
    QStringList added = textOf(registration).split('\n', Qt::SkipEmptyParts);
    qsizetype at = lines.size() - 1;
    for (const YamlFile::Entry& entry : entries)
        if (entry.key.Scalar() == name) {
            const auto [first, end] = linesOf(entry.key, lines);
            for (qsizetype line = end; line-- > first && !added.isEmpty();)
                if (const QRegularExpressionMatch match = comment.match(lines[line]); match.hasMatch())
                    added.insert(1, "  " + match.captured());
            lines.remove(at = first, end - first);
        }
    const QString indent(entries.empty() ? 2 : entries.front().key.Mark().column, ' ');
    for (const QString& line : added)
        lines.insert(at++, indent + line);
    return lines.join(lineEnd).toStdString();
}

} // namespace

fs::path userRegistryPath()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)) / "egoscope" / registryName;
}

std::vector<OutsidePlanner> readRegistry(const FileContent& file)
{
    const YamlFile yaml(file, example);
    std::vector<OutsidePlanner> planners;
    for (const YamlFile::Entry& entry : plannerEntriesOf(yaml))
        planners.push_back(readRegistration(yaml, entry, fs::absolute(file.path).lexically_normal()));
    return planners;
}

std::vector<OutsidePlanner> registeredPlanners(const fs::path& path)
{
    return readRegistry(registryFile(path));
}

std::string registrationOf(const OutsidePlanner& planner)
{
    YAML::Emitter out;
    out << YAML::BeginMap << YAML::Key << planner.name << YAML::BeginMap;
    out << YAML::Key << "command" << YAML::Flow << planner.command;
    if (planner.contract != Contract::Egoscope)
        out << YAML::Key << "contract" << std::string(contractNames[std::size_t(planner.contract)]);
    for (const auto& [key, member] : registeredPaths)
        if (!(planner.*member).empty())
            out << YAML::Key << std::string(key) << (planner.*member).string();
    if (!planner.environment.empty())
        out << YAML::Key << "environment" << planner.environment;
    out << YAML::Key << "time_limit" << fmt::format("{}", planner.timeLimit) << YAML::EndMap << YAML::EndMap;
    return out.c_str();
}

OutsidePlanner asRegistered(const OutsidePlanner& planner, const fs::path& source)
{
    const YamlFile alone({{}, registrationOf(planner)}, example);
    return readRegistration(alone, alone.entriesOf(alone.root()).front(), source);
}

void storePlanner(const fs::path& path, const std::string& name, const std::optional<OutsidePlanner>& planner)
{
    const FileContent before = registryFile(path);
    std::vector<OutsidePlanner> expected = readRegistry(before);
    auto place = std::ranges::find(expected, name, &OutsidePlanner::name);
    if (place != expected.end() && planner && *place == asRegistered(*planner, place->source))
        return;
    if (place != expected.end())
        place = expected.erase(place);

    const std::string registration = planner ? registrationOf(*planner) : "";
    if (planner) {
        const OutsidePlanner checked = asRegistered(*planner, fs::absolute(path).lexically_normal());
        for (const OutsidePlanner& other : expected)
            if (textOf(other.name).compare(textOf(checked.name), Qt::CaseInsensitive) == 0)
                throw InputError({.problem = "there is a planner " + inQuotes(other.name) + " already",
                                  .remedy = "choose another name"});
        expected.insert(place, checked);
    }

    const FileContent after{path, spliced(YamlFile(before, example), name, registration)};
    bool isAsExpected = false;
    if (!errorOf([&] { isAsExpected = readRegistry(after) == expected; }).empty() || !isAsExpected)
        throw InputError({path, 0, "is laid out in a way that cannot be changed from here", "change it in an editor"});
    writeFile(after);
}

} // namespace egoscope
