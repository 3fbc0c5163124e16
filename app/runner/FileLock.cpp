#include "app/runner/FileLock.h"

#include "app/QtPaths.h"
#include "model/io/Diagnostic.h"

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

FileLock::FileLock(const fs::path& path, const Progress& progress) : m_lock(toQString(hiddenBeside(path, "lock")))
{
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    m_lock.setStaleLockTime(0);
    for (bool isFirst = true; !m_lock.tryLock(50); isFirst = false) {
        if (m_lock.error() != QLockFile::LockFailedError)
            throw InputError({path, 0, "cannot be locked", "check the permissions of the folder that it is in"});
        if (progress.stop.stop_requested())
            throw Cancelled();
        if (isFirst && progress.onOutput)
            progress.onOutput(oneLine("waiting for another run that uses " + path.string()) + '\n');
    }
}

fs::path hiddenBeside(const fs::path& path, std::string_view role)
{
    const fs::path real = fs::weakly_canonical(path);
    return real.parent_path() / fmt::format(".{}.egoscope-{}", real.filename().string(), role);
}

} // namespace egoscope
