#include "tests/support/Corpus.h"

#include <QString>

#include <algorithm>

namespace egoscope::test {

namespace fs = std::filesystem;

fs::path corpusFolder()
{
    return qEnvironmentVariable("EGOSCOPE_CORPUS").toStdString();
}

std::vector<fs::path> corpusFiles(const std::string& folder)
{
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(corpusFolder() / folder))
        if (entry.path().extension() == ".xml")
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

} // namespace egoscope::test
