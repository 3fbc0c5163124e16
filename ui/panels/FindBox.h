#pragma once

#include <QLineEdit>

namespace egoscope {

class Workbench;

/// Reveals what has the id that is typed. Enter again goes to the next with that id.
class FindBox : public QLineEdit {
    Q_OBJECT

public:
    explicit FindBox(Workbench& bench);

signals:
    /// The one match has been found, and the keys can go back to the map.
    void done();

private:
    void find();

    Workbench& m_bench;
};

} // namespace egoscope
