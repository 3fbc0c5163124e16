#pragma once

#include <QFrame>

namespace egoscope {

class TextLabel;

/// A strip across the window that is there for as long as there is an error.
class ErrorBanner : public QFrame {
public:
    ErrorBanner();

    /// An empty one hides it.
    void setError(const QString& error);

private:
    TextLabel* m_text;
};

} // namespace egoscope
