#include "app/Lineage.h"

#include "model/io/Fingerprint.h"
#include "model/io/ScenarioPatch.h"

#include <fmt/format.h>

namespace egoscope {
namespace {

constexpr std::string_view marker = " | egoscope variant of ";

/// The parent's map and configuration, with a prediction number that the changes decide.
std::string idOf(const Scenario& parent, std::string_view changes)
{
    const std::string id = canonicalScenarioId(parent.id);
    const auto parts = std::ranges::count(id, '_');
    const std::string stem = parts == 3 ? id.substr(0, id.rfind('_') + 2) : id + (parts == 2 ? "_T" : "_1_T");
    return fmt::format("{}-{}", stem, nineDigitsOf(parent.fingerprint + std::string(changes)));
}

} // namespace

unsigned long long nineDigitsOf(std::string_view text)
{
    constexpr unsigned long long lowest = 100'000'000;
    const std::string digest = fingerprintOf(text);
    return lowest + std::stoull(digest.substr(digest.size() - 15), nullptr, 16) % (9 * lowest);
}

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

bool isVariantOf(const Scenario& scenario, const Scenario& parent)
{
    const std::vector<Lineage> lineage = lineageOf(scenario);
    return !lineage.empty() && lineage.back().parent == parent.id;
}

bool isPlainEditOf(const Scenario& scenario, const Scenario& parent)
{
    return isVariantOf(scenario, parent) && scenario.id == idOf(parent, lineageOf(scenario).back().changes);
}

std::string writeVariant(const FileContent& file, const Scenario& parent, Scenario& changed, std::string_view changes,
                         std::string_view salt)
{
    changed.id = idOf(parent, fmt::format("{}{}", changes, salt));
    changed.source = fmt::format("{}{}{}: {}", parent.source, marker, parent.id, changes);
    return patchScenario(file, parent, changed);
}

} // namespace egoscope
