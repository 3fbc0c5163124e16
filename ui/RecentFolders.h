#pragma once

#include <QObject>

#include <filesystem>

class QMenu;

namespace egoscope {

class Workbench;

/// Keeps a menu of the folders that were opened last. Each entry opens the batch, or the scenario that was shown there.
class RecentFolders : public QObject {
    Q_OBJECT

public:
    RecentFolders(Workbench& bench, QMenu& menu);

private:
    void add(const std::filesystem::path& file);
    void show(const QStringList& scenarios);

    Workbench& m_bench;
    QMenu& m_menu;
};

/// With `~` for the home folder.
[[nodiscard]] QString shortened(const QString& path);

} // namespace egoscope
