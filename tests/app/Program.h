#pragma once

#include "tests/support/Assertions.h"
#include "tests/support/ScratchFolder.h"

#include <QJsonDocument>
#include <QProcess>

namespace egoscope::test {

struct Outcome {
    int code;
    std::string out;
    std::string err;

    QJsonDocument json() const { return QJsonDocument::fromJson(QByteArray::fromStdString(out)); }
};

/// The real program, started in a folder with no display. It keeps its own files in `cache/`, `config/` and `data/`
/// there.
class Program : public QProcess {
public:
    Program(const ScratchFolder& folder, const QString& arguments, const QString& platform = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        if (!platform.isEmpty())
            environment.insert("QT_QPA_PLATFORM", platform);
        environment.insert("XDG_CACHE_HOME", shown((folder / "cache").string()));
        environment.insert("XDG_CONFIG_HOME", shown((folder / "config").string()));
        environment.insert("XDG_DATA_HOME", shown((folder / "data").string()));
        environment.insert("EGOSCOPE", EGOSCOPE_PROGRAM);
        setProcessEnvironment(environment);
        setWorkingDirectory(shown(folder.path().string()));
        start(EGOSCOPE_PROGRAM, QProcess::splitCommand(arguments));
    }

    Outcome finish()
    {
        waitForFinished(-1);
        return {exitStatus() == QProcess::NormalExit ? exitCode() : -1, readAllStandardOutput().toStdString(),
                readAllStandardError().toStdString()};
    }
};

} // namespace egoscope::test
