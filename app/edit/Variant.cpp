#include "app/edit/Variant.h"

#include "app/edit/OperationText.h"
#include "model/io/FileKind.h"
#include "model/io/Fingerprint.h"
#include "model/io/ScenarioPatch.h"
#include "model/io/ScenarioReader.h"

#include <fmt/format.h>

namespace egoscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view marker = " | egoscope variant of ";

/// The parent's map and configuration, with a prediction number that the changes decide.
std::string idOf(const Scenario& parent, std::string_view changes)
{
    const std::string digest = fingerprintOf(parent.fingerprint + std::string(changes));
    constexpr unsigned long long lowest = 100'000'000;
    const auto number = lowest + std::stoull(digest.substr(digest.size() - 15), nullptr, 16) % (9 * lowest);
    const std::string id = canonicalScenarioId(parent.id);
    const auto parts = std::ranges::count(id, '_');
    const std::string stem = parts == 3 ? id.substr(0, id.rfind('_') + 2) : id + (parts == 2 ? "_T" : "_1_T");
    return fmt::format("{}-{}", stem, number);
}

} // namespace

std::vector<Lineage> lineageOf(const Scenario& scenario)
{
    std::vector<Lineage> lineage;
    const std::string& source = scenario.source;
    for (std::size_t start = source.find(marker); start != std::string::npos;) {
        const std::size_t from = start + marker.size();
        start = source.find(marker, from);
        const std::string entry = source.substr(from, start - from);
        if (const std::size_t colon = entry.rfind(": "); colon != std::string::npos)
            lineage.push_back({entry.substr(0, colon), entry.substr(colon + 2)});
    }
    return lineage;
}

std::string writeVariant(const FileContent& file, const Scenario& parent, Scenario& changed, std::string_view changes)
{
    changed.id = idOf(parent, changes);
    changed.source = fmt::format("{}{}{}: {}", parent.source, marker, parent.id, changes);
    return patchScenario(file, parent, changed);
}

void refuseToReplace(const fs::path& path, const Scenario& parent)
{
    if (!fs::exists(fs::symlink_status(path)))
        return;
    const std::optional<FileHead> head = sniffFile(path);
    const Scenario present = head && head->kind == FileKind::Scenario ? readScenario(readFile(path)) : Scenario();
    if (present.fingerprint == parent.fingerprint)
        throw InputError({path, 0, "is the original, which is never changed", "choose another name for the variant"});
    if (const std::vector<Lineage> lineage = lineageOf(present); lineage.empty() || lineage.back().parent != parent.id)
        throw InputError(
            {path, 0, "exists, and is no earlier variant of this scenario", "choose another name, or delete it"});
}

EditResult editScenario(const EditRequest& request)
{
    const FileContent file = readFile(request.scenario);
    EditResult result{readScenario(file)};
    refuseToReplace(request.output, result.parent);
    result.variant = Editor(result.parent).apply(request.operations);
    writeFile({request.output,
               writeVariant(file, result.parent, result.variant.scenario, describe(result.variant.operations))});
    return result;
}

} // namespace egoscope
