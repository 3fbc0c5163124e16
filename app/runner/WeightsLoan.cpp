#include "app/runner/WeightsLoan.h"

#include "app/ErrorOf.h"
#include "app/WeightsFile.h"
#include "app/folder/RunSlot.h"

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

bool holdsSame(const fs::path& one, const fs::path& other)
{
    bool isSame = false;
    errorOf([&] { isSame = readFile(one).bytes == readFile(other).bytes; });
    return isSame;
}

std::optional<std::string> restore(const fs::path& path)
{
    const fs::path original = hiddenBeside(path, "original");
    const fs::path lent = hiddenBeside(path, "lent");
    std::optional<std::string> notice;
    if (isPresent(original) && (!isPresent(path) || holdsSame(path, lent) || holdsSame(path, original))) {
        writeFile({path, readFile(original).bytes});
        fs::remove(original);
    } else if (isPresent(original)) {
        fs::path kept = path.string() + ".original";
        for (int number = 2; isPresent(kept); ++number)
            kept = fmt::format("{}.original{}", path.string(), number);
        fs::rename(original, kept);
        notice = Diagnostic{path, 0, "was edited while it held a run's weights, and stays as it is",
                            "the file from before that run is " + kept.filename().string()}
                     .text();
    }
    fs::remove(lent);
    return notice;
}

} // namespace

WeightsLoan::WeightsLoan(const fs::path& path, const NamedValues& changes, const Progress& progress)
    : m_path(path), m_lock(path, progress), m_notice(restore(path))
{
    if (changes.empty())
        return;
    const FileContent file = readFile(path);
    if (const std::string changed = withWeights(file, changes); changed != file.bytes)
        writeFiles(std::array{FileContent{hiddenBeside(path, "lent"), changed},
                              FileContent{hiddenBeside(path, "original"), file.bytes}, FileContent{path, changed}});
}

WeightsLoan::~WeightsLoan()
{
    errorOf([this] { end(); }); // The original is still on disk if this fails.
}

std::optional<std::string> WeightsLoan::end()
{
    const std::optional<std::string> notice = restore(m_path);
    return notice ? notice : m_notice;
}

FileContent readOwnWeights(const fs::path& path)
{
    FileContent file = readFile(path);
    errorOf([&] {
        if (file.bytes == readFile(hiddenBeside(path, "lent")).bytes)
            file.bytes = readFile(hiddenBeside(path, "original")).bytes;
    });
    return file;
}

} // namespace egoscope
