#include "app/folder/Sidecars.h"

#include "model/io/FileKind.h"
#include "model/io/Fingerprint.h"
#include "model/io/VerdictReader.h"
#include "model/io/VerdictWriter.h"

#include <fmt/chrono.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view verdictSuffix = ".verdict.json";
constexpr std::string_view keptVerdictSuffix = ".official.verdict.json";
constexpr std::string_view traceSuffix = ".planning-trace.json";
constexpr std::string_view reportSuffix = ".run.json";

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

/// Whether it is fresh for the solution as that lies on disk, which `plan` may be about to replace.
bool describesStoredRun(const Verdict& stored, const fs::path& path, const std::string& scenarioFingerprint,
                        const fs::path& solution)
{
    std::error_code ignored;
    return fs::exists(solution, ignored) &&
           RunIdentity{scenarioFingerprint, fingerprintOf(readFile(solution).bytes), solution}.isDescribedBy(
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

fs::path playedPathOf(const fs::path& solution)
{
    return withSuffix(solution, {}, ".played.xml");
}

fs::path reportPathOf(const fs::path& solution)
{
    return withSuffix(solution, {}, reportSuffix);
}

fs::path logPathOf(const fs::path& solution)
{
    return withSuffix(solution, {}, ".log");
}

fs::path otherFilesPathOf(const fs::path& solution)
{
    return withSuffix(solution, {}, ".files");
}

bool isReportPath(const fs::path& path)
{
    return path.native().ends_with(reportSuffix);
}

fs::path keptVerdictPathOf(const fs::path& verdict)
{
    return withSuffix(verdict, {verdictSuffix}, keptVerdictSuffix);
}

fs::path solutionPathOf(const fs::path& sidecar)
{
    return withSuffix(sidecar, {keptVerdictSuffix, verdictSuffix, traceSuffix, reportSuffix}, ".xml");
}

bool RunIdentity::isDescribedBy(const fs::path& sidecar, std::string_view itsScenario,
                                std::string_view itsSolution) const
{
    std::error_code ignored;
    if (itsScenario.empty() ? fs::last_write_time(sidecar, ignored) <= outdatedUpTo
                            : itsScenario != scenarioFingerprint)
        return false;
    if (solutionPath.empty())
        return true;
    return itsSolution.empty() ? fs::last_write_time(sidecar, ignored) >= fs::last_write_time(solutionPath, ignored)
                               : itsSolution == solutionFingerprint;
}

std::vector<FileContent> verdictFiles(const Verdict& verdict, const fs::path& path, const fs::path& solution)
{
    const std::optional<FileHead> head = sniffFile(path);
    if (head && head->kind != FileKind::Verdict)
        throw InputError({path, 0, fmt::format("is a {}, which the verdict would replace", nameOf(head->kind)),
                          "name another file"});

    if (std::error_code ignored; !head && fs::is_regular_file(path, ignored) && !fs::is_empty(path, ignored) &&
                                 fs::canonical(path, ignored).extension() != ".json")
        throw InputError(
            {path, 0, "is not a verdict, and would be replaced by one", "name another file, or delete this one"});

    std::vector<FileContent> files;
    if (const auto stored = storedVerdict(path);
        stored && !stored->second.tool.isEgoscope() &&
        describesStoredRun(stored->second, path, verdict.scenarioFingerprint, solution))
        files.push_back({keptVerdictPathOf(path), stored->first.bytes});
    files.push_back({path, stampedText(verdict)});
    return files;
}

std::optional<std::string> keptVerdictNotice(std::span<const FileContent> files)
{
    return files.size() > 1 ? std::optional(oneLine("kept the other tool's verdict as " + files.front().path.string()))
                            : std::nullopt;
}

std::string stampedText(Verdict verdict)
{
    verdict.generatedAt = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
    return writeVerdict(verdict);
}

std::optional<std::string> keepOwnVerdict(const Run& run, WhenMissing whenMissing)
{
    if (!run.verdict)
        return std::nullopt;
    const RunIdentity identity{run.scenario->fingerprint, run.solution->fingerprint, run.solutionPath};
    std::error_code ignored;
    if (const auto stored = storedVerdict(run.verdictPath); stored && stored->second.tool.isEgoscope()) {
        if (identity.isDescribedBy(run.verdictPath, stored->second.scenarioFingerprint,
                                   stored->second.solutionFingerprint))
            return stored->first.bytes;
    } else if (whenMissing == WhenMissing::Leave || fs::exists(fs::symlink_status(run.verdictPath, ignored))) {
        return std::nullopt;
    }
    const FileContent file{run.verdictPath, stampedText(*run.verdict)};
    writeFile(file);
    return file.bytes;
}

} // namespace egoscope
