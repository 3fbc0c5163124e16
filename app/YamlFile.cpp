#include "app/YamlFile.h"

#include "app/QtPaths.h"
#include "model/io/Diagnostic.h"

#include <set>

namespace egoscope {

YamlFile::YamlFile(const FileContent& file, std::string example) : m_path(file.path), m_example(std::move(example))
{
    if (file.bytes.size() > maxYamlBytes)
        throw InputError({m_path, 0, "is larger than the limit of 1 MiB for settings", "check the path"});
    m_text = decoded(file.bytes).toStdString();
    try {
        std::vector<YAML::Node> documents;
        std::ranges::copy_if(YAML::LoadAll(m_text), std::back_inserter(documents),
                             [](const YAML::Node& document) { return !document.IsNull(); });
        if (documents.size() > 1)
            fail(documents[1], "a second YAML document starts here");
        if (!documents.empty())
            m_root = documents.front();
    } catch (const YAML::Exception& error) {
        throw InputError(
            {m_path, error.mark.line + 1, "this is not YAML: " + error.msg,
             "indent with spaces and not tabs, put a plain space after each colon, and end lines with LF or CRLF"});
    }
}

std::vector<YamlFile::Entry> YamlFile::entriesOf(const YAML::Node& map) const
{
    if (!map.IsMap() && !map.IsNull())
        fail(map, "names with values are expected here");
    std::vector<Entry> entries;
    std::set<std::string> seen;
    for (const auto& entry : map) {
        entries.push_back({textOf(entry.first.Scalar()).toLower().toStdString(), entry.first, entry.second});
        if (!seen.insert(entries.back().name).second)
            fail(entry.first, inQuotes(entry.first.Scalar()) + " is given twice", "delete one");
    }
    return entries;
}

void YamlFile::fail(const YAML::Node& where, std::string problem, const std::string& remedy) const
{
    throw InputError(
        {m_path, std::max(1, where.Mark().line + 1), std::move(problem), remedy.empty() ? m_example : remedy});
}

} // namespace egoscope
