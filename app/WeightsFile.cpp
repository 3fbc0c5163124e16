#include "app/WeightsFile.h"

#include "model/io/Diagnostic.h"

#include <QString>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <set>

namespace egoscope {
namespace {

constexpr const char* example = "write one weight a line under cost_weights:, such as \"  jerk: 0.5\"";

/// The entries of a map. Throws for anything else, and for a key that it has twice.
std::vector<std::pair<YAML::Node, YAML::Node>> entriesOf(const YAML::Node& map, const FileContent& file)
{
    if (!map.IsMap() && !map.IsNull())
        throw InputError({file.path, map.Mark().line + 1, "names with values are expected here", example});
    std::vector<std::pair<YAML::Node, YAML::Node>> entries;
    std::set<QString> seen;
    for (const auto& entry : map) {
        if (!seen.insert(QString::fromStdString(entry.first.Scalar()).toLower()).second)
            throw InputError({file.path, entry.first.Mark().line + 1,
                              inQuotes(entry.first.Scalar()) + " is given twice", "delete one"});
        entries.emplace_back(entry.first, entry.second);
    }
    return entries;
}

bool isKey(const YAML::Node& key, const char* name)
{
    return QString::fromStdString(key.Scalar()).compare(name, Qt::CaseInsensitive) == 0;
}

void apply(const YAML::Node& root, const FileContent& file, CostWeights& weights)
{
    const auto set = [&](const YAML::Node& name, const YAML::Node& value) {
        weights.set(name.Scalar(), value.Scalar(), file.path, name.Mark().line + 1);
    };
    for (const auto& [key, value] : entriesOf(root, file)) {
        if (isKey(key, "cost_weights")) {
            for (const auto& [name, weight] : entriesOf(value, file))
                set(name, weight);
        } else if (isKey(key, "external_cost_weights")) { // Frenetix's occlusion terms, which its files hold at zero.
            for (const auto& [name, weight] : entriesOf(value, file))
                if (weight.as<double>(1) != 0)
                    throw InputError({file.path, name.Mark().line + 1,
                                      fmt::format("lattice has no term {}", inQuotes(name.Scalar())), "set it to 0"});
        } else {
            set(key, value);
        }
    }
}

} // namespace

void applyWeightsFile(const FileContent& file, CostWeights& weights)
{
    if (file.bytes.size() > maxWeightsFileBytes)
        throw InputError({file.path, 0, "is larger than the limit of 1 MiB for weights", "check the path"});
    try {
        std::vector<YAML::Node> documents = YAML::LoadAll(file.bytes);
        std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
        if (documents.size() != 1)
            throw InputError({file.path, documents.empty() ? 1 : documents[1].Mark().line + 1,
                              documents.empty() ? "there are no weights" : "a second YAML document starts here",
                              example});
        apply(documents.front(), file, weights);
    } catch (const YAML::Exception& error) {
        throw InputError(
            {file.path, error.mark.line + 1, "this is not YAML: " + error.msg,
             "indent with spaces and not tabs, put a plain space after each colon, and end lines with LF or CRLF"});
    }
}

} // namespace egoscope
