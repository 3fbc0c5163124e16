#include "ui/panels/ServeBar.h"

#include "ui/panels/TextLabel.h"

#include <QAction>
#include <QClipboard>
#include <QDesktopServices>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QUrl>

namespace egoscope {

ServeBar::ServeBar(const Session& session, QAction& serve)
    : m_session(session), m_state(new TextLabel({}, QPalette::PlaceholderText)), m_notices(new TextLabel),
      m_url(new QLineEdit)
{
    m_state->setObjectName("serving");
    m_notices->setObjectName("not_served");
    m_url->setObjectName("url");
    m_url->setAccessibleName("URL");
    m_url->setReadOnly(true);
    auto* open = new QPushButton("Open");
    auto* copy = new QPushButton("Copy");
    open->setObjectName("open_url");
    copy->setObjectName("copy_url");
    m_urlControls = {m_url, open, copy};

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setVerticalSpacing(2);
    for (int column = 0; QWidget * control : m_urlControls)
        layout->addWidget(control, 0, column++);
    layout->addWidget(m_state, 1, 0, 1, 3);
    layout->addWidget(m_notices, 2, 0, 1, 3);
    hide();

    connect(open, &QPushButton::clicked, this, [this] {
        if (!QDesktopServices::openUrl(QUrl::fromEncoded(m_url->text().toLatin1())))
            m_state->setText("No browser could be started. Copy the URL instead.");
    });
    connect(copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(m_url->text()); });
    connect(&serve, &QAction::toggled, this, [this](bool isOn) {
        m_server.reset();
        setVisible(isOn);
        if (isOn)
            start();
    });
}

void ServeBar::start()
{
    m_state->clear();
    showUrl({});
    showNotices({});
    m_server = std::make_unique<RunServer>(m_session, ServerSettings());
    const RunServer* server = m_server.get();
    connect(server, &RunServer::started, server, [this](const QString& /*origin*/, const QString& url) {
        m_state->setText(
            m_url->text().isEmpty()
                ? "Serving on this computer only. Safari blocks it; Chrome asks for local-network permission."
                : "The scenario has changed, and the tab does not reload it. Open this new URL.");
        showUrl(url);
    });
    connect(server, &RunServer::changed, server,
            [this](const QStringList& /*kinds*/, const QString& url) { showUrl(url); });
    connect(server, &RunServer::noticed, server, [this](const QStringList& lines) { showNotices(lines); });
    connect(server, &RunServer::failed, server, [this](const QString& error) {
        m_state->setText(error);
        showUrl({});
        showNotices({});
    });
}

void ServeBar::showUrl(const QString& url)
{
    m_url->setText(url);
    m_url->setCursorPosition(0);
    for (QWidget* control : m_urlControls)
        control->setEnabled(!url.isEmpty());
}

void ServeBar::showNotices(const QStringList& lines)
{
    m_notices->setText(lines.join('\n'));
    m_notices->setHidden(lines.isEmpty());
}

} // namespace egoscope
