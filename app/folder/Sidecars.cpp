#include "app/folder/Sidecars.h"

#include "model/io/FileKind.h"
#include "model/io/VerdictReader.h"
#include "model/io/VerdictWriter.h"

#include <fmt/chrono.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view verdictSuffix = ".verdict.json";
constexpr std::string_view keptVerdictSuffix = ".official.verdict.json";
constexpr std::string_view traceSuffix = ".planning-trace.json";

/// Replaces the first of `old` that the name ends in, or else its extension.
fs::path withSuffix(const fs::path& path, std::initializer_list<std::string_view> old, std::string_view suffix)
{
    const std::string name = path.filename();
    const auto* found = std::ranges::find_if(old, [&](std::string_view ending) { return name.ends_with(ending); });
    const std::string stem = found == old.end() ? path.stem().string() : name.substr(0, name.size() - found->size());
    return path.parent_path() / (stem + std::string(suffix));
}

/// None when there is no readable verdict there.
std::optional<std::pair<FileContent, Verdict>> storedVerdict(const fs::path& path)
{
    if (const std::optional<FileHead> head = sniffFile(path); !head || head->kind != FileKind::Verdict)
        return std::nullopt;
    try {
        FileContent file = readFile(path);
        Verdict verdict = readVerdict(file);
        return std::pair(std::move(file), std::move(verdict));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool describesSameRun(const Verdict& stored, const fs::path& path, const Verdict& current, const fs::path& solution)
{
    return RunIdentity{current.scenarioFingerprint, current.solutionFingerprint, solution}.isDescribedBy(
        path, stored.scenarioFingerprint, stored.solutionFingerprint);
}

} // namespace

fs::path verdictPathOf(const fs::path& solution)
{
    return withSuffix(solution, {}, verdictSuffix);
}

fs::path tracePathOf(const fs::path& solution)
{
    return withSuffix(solution, {}, traceSuffix);
}

fs::path keptVerdictPathOf(const fs::path& verdict)
{
    return withSuffix(verdict, {verdictSuffix}, keptVerdictSuffix);
}

fs::path solutionPathOf(const fs::path& sidecar)
{
    return withSuffix(sidecar, {keptVerdictSuffix, verdictSuffix, traceSuffix}, ".xml");
}

bool RunIdentity::isDescribedBy(const fs::path& sidecar, std::string_view itsScenario,
                                std::string_view itsSolution) const
{
    if (!itsScenario.empty() && itsScenario != scenarioFingerprint)
        return false;
    if (solutionPath.empty())
        return true;
    std::error_code ignored;
    return itsSolution.empty() ? fs::last_write_time(sidecar, ignored) >= fs::last_write_time(solutionPath, ignored)
                               : itsSolution == solutionFingerprint;
}

std::vector<FileContent> verdictFiles(Verdict verdict, const fs::path& path, const fs::path& solution)
{
    if (const std::optional<FileHead> head = sniffFile(path); head && head->kind != FileKind::Verdict)
        throw InputError({path, 0, fmt::format("is a {}, which the verdict would replace", nameOf(head->kind)),
                          "name another file"});

    std::vector<FileContent> files;
    if (const auto stored = storedVerdict(path);
        stored && !stored->second.tool.isEgoscope() && describesSameRun(stored->second, path, verdict, solution))
        files.push_back({keptVerdictPathOf(path), stored->first.bytes});
    verdict.generatedAt = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    files.push_back({path, writeVerdict(verdict)});
    return files;
}

void refreshOwnVerdict(const Run& run)
{
    if (!run.verdict)
        return;
    const fs::path path = verdictPathOf(run.solutionPath);
    if (const auto stored = storedVerdict(path);
        stored && stored->second.tool.isEgoscope() &&
        !describesSameRun(stored->second, path, *run.verdict, run.solutionPath))
        writeFiles(verdictFiles(*run.verdict, path, run.solutionPath));
}

} // namespace egoscope
