#pragma once

#include "app/server/RunServer.h"

#include <QWidget>

class QLineEdit;

namespace egoscope {

class TextLabel;

/// Serves the run on screen while its switch is on, and shows the URL that opens it.
class ServeBar : public QWidget {
public:
    ServeBar(const Session& session, QAction& serve);

private:
    void start();
    void showUrl(const QString& url);
    void showNotices(const QStringList& lines);

    const Session& m_session;
    std::unique_ptr<RunServer> m_server;
    TextLabel* m_state;
    TextLabel* m_notices;
    QLineEdit* m_url;
    QList<QWidget*> m_urlControls;
};

} // namespace egoscope
