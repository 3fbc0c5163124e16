#include "model/io/Files.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <vector>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

std::error_code lastSystemError()
{
    return {errno, std::generic_category()};
}

/// A complete copy of a file, waiting under a hidden name beside its destination.
class StagedFile {
public:
    StagedFile() = default;
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    ~StagedFile()
    {
        std::error_code ignored;
        fs::remove(m_staged, ignored);
    }

    void stage(const FileContent& file)
    {
        std::error_code error;
        const fs::file_status status = fs::status(file.path, error);
        if (fs::is_directory(status) || !file.path.has_filename())
            throw InputError({file.path, 0, "is a folder", "name a file"});

        // A device or a pipe, such as /dev/stdout, is written to and not replaced. A link keeps its target.
        m_destination = file.path;
        if (!fs::is_other(status)) {
            m_destination = fs::weakly_canonical(fs::absolute(file.path), error);
            if (!error)
                fs::create_directories(m_destination.parent_path(), error);
            if (error)
                throw WriteError(file.path, error.message());
            m_staged = m_destination.parent_path() / fmt::format(".egoscope-{:08x}.tmp", std::random_device()());
        }

        std::ofstream stream(m_staged.empty() ? m_destination : m_staged, std::ios::binary);
        stream.write(file.bytes.data(), std::streamsize(file.bytes.size()));
        stream.close();
        if (!stream)
            throw WriteError(file.path, lastSystemError().message());
        if (fs::is_regular_file(status))
            fs::permissions(m_staged, status.permissions(), error);
    }

    void commit()
    {
        if (m_staged.empty())
            return;
        std::error_code error;
        fs::rename(m_staged, m_destination, error);
        if (error)
            throw WriteError(m_destination, error.message());
        m_staged.clear();
    }

private:
    fs::path m_staged;
    fs::path m_destination;
};

} // namespace

FileContent readFile(const fs::path& path)
{
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found)
        throw InputError({path, 0, "no such file", "check the path"});
    if (fs::is_directory(status) || fs::is_other(status))
        throw InputError({path, 0, fs::is_directory(status) ? "is a folder" : "is a pipe or a device", "name a file"});
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && size > maxFileBytes)
        throw InputError(
            {path, 0, fmt::format("is larger than the limit of {} MiB", maxFileBytes >> 20), "split or shorten it"});

    std::ifstream stream(path, std::ios::binary);
    if (error || !stream)
        throw InputError({path, 0, "cannot be read (" + (error ? error : lastSystemError()).message() + ")",
                          "check its permissions"});
    FileContent file{path, std::string(size, '\0')};
    stream.read(file.bytes.data(), std::streamsize(size));
    file.bytes.resize(stream.gcount());
    if (file.bytes.empty())
        throw InputError({path, 1, "the file is empty", "check that the program that writes it finished"});
    return file;
}

bool isFreeToWrite(const std::filesystem::path& path)
{
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::symlink_status(path, ignored);
    return !exists(status) || (is_regular_file(status) && std::filesystem::file_size(path, ignored) == 0);
}

void writeFiles(std::span<const FileContent> files)
{
    std::vector<StagedFile> staged(files.size());
    for (std::size_t i = files.size(); i-- > 0;)
        staged[i].stage(files[i]);
    for (StagedFile& file : staged)
        file.commit();
}

void writeFile(const FileContent& file)
{
    writeFiles({&file, 1});
}

} // namespace egoscope
