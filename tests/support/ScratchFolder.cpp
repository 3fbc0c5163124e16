#include "tests/support/ScratchFolder.h"

#include <fstream>
#include <sstream>

namespace egoscope::test {

namespace fs = std::filesystem;

fs::path ScratchFolder::path() const
{
    return fs::canonical(m_folder.path().toStdString());
}

fs::path ScratchFolder::write(const std::string& name, const std::string& bytes) const
{
    fs::path file = *this / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::string ScratchFolder::read(const std::string& name) const
{
    std::ostringstream bytes;
    bytes << std::ifstream(*this / name, std::ios::binary).rdbuf();
    return bytes.str();
}

std::map<std::string, std::string> ScratchFolder::contents() const
{
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path()))
        if (const std::string name = entry.path().lexically_relative(path()); entry.is_regular_file())
            files[name] = read(name);
    return files;
}

} // namespace egoscope::test
