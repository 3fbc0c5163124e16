#include "app/server/FolderFiles.h"

#include "app/folder/FolderListing.h"
#include "model/io/Fingerprint.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"
#include "model/io/TraceReader.h"
#include "model/io/VerdictReader.h"

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// Its scenario may lie beside it, or in the served folder.
bool isFresh(const fs::path& folder, const fs::path& path, const auto& sidecar, const RunIdentity& served)
{
    const fs::path solution = solutionPathOf(path);
    if (!fs::exists(solution))
        return served.isDescribedBy(path, sidecar.scenarioFingerprint, sidecar.solutionFingerprint);

    RunIdentity identity{{}, fingerprintOf(readFile(solution).bytes), solution};
    for (const fs::path& place : {path.parent_path(), folder})
        for (const ListedFile& file : FolderListing(place).ofKind(FileKind::Scenario))
            if (identity.scenarioFingerprint != sidecar.scenarioFingerprint)
                identity.scenarioFingerprint = fingerprintOf(readFile(file.path).bytes);
    return identity.isDescribedBy(path, sidecar.scenarioFingerprint, sidecar.solutionFingerprint);
}

/// Throws `InputError` unless it parses.
bool isSound(const fs::path& folder, const FileContent& file, FileKind kind, const RunIdentity& served)
{
    if (kind == FileKind::Scenario)
        std::ignore = readScenario(file);
    else if (kind == FileKind::Solution)
        std::ignore = readSolution(file);
    else
        return kind == FileKind::Trace ? isFresh(folder, file.path, readTrace(file), served)
                                       : isFresh(folder, file.path, readVerdict(file), served);
    return true;
}

} // namespace

std::string nameWithin(const fs::path& folder, const fs::path& file)
{
    std::error_code ignored;
    const auto isInside = [](const fs::path& relative) { return !relative.empty() && *relative.begin() != ".."; };
    const fs::path real = fs::weakly_canonical(file, ignored).lexically_relative(fs::weakly_canonical(folder, ignored));
    const fs::path named = file.lexically_relative(folder);
    return !isInside(real) ? "" : isInside(named) ? named : real;
}

std::optional<std::pair<FileKind, std::string>> readServable(const fs::path& folder, const std::string& name,
                                                             const RunIdentity& served)
{
    const fs::path relative(name);
    if (relative.is_absolute() || name.find('\0') != std::string::npos ||
        std::ranges::any_of(relative, [](const fs::path& part) { return part.string().starts_with('.'); }) ||
        nameWithin(folder, folder / relative).empty() || !sniffFile(folder / relative))
        return std::nullopt;
    try {
        FileContent file = readFile(folder / relative);
        if (const std::optional<FileHead> head = sniff(file.bytes); head && isSound(folder, file, head->kind, served))
            return std::pair(head->kind, std::move(file.bytes));
        return std::nullopt;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace egoscope
