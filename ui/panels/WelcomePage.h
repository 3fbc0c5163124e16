#pragma once

#include <QWidget>

namespace egoscope {

struct Commands;

/// What the window shows until something is open.
class WelcomePage : public QWidget {
public:
    explicit WelcomePage(const Commands& commands);
};

} // namespace egoscope
