#pragma once

#include <QComboBox>

class QMenu;
class QScrollArea;
class QTableView;
class QToolBar;
class QToolButton;

/// Plain controls as the panels use them.
namespace egoscope {

/// Its object name is `name` in lower case.
void makeChoice(QComboBox& choice, const QString& name);
[[nodiscard]] QComboBox* makeChoice(const QString& name, const QStringList& items = {});

[[nodiscard]] QToolButton* buttonFor(QAction* command);

/// A button with the menu's title and icon that opens it.
void addMenuButton(QToolBar& bar, QMenu& menu);

/// Low, striped rows, and one selection. Its object name is `name` in lower case.
void makeCompact(QTableView& table, const QString& name);

/// Lets `content` scroll up and down, at the area's width.
void scrollIn(QScrollArea& area, QWidget* content);

/// Keeps a control from changing under a wheel that is meant to scroll its panel.
void ignoreWheel(QWidget& control);

/// A name from a table, as the text of a control.
[[nodiscard]] QString capitalised(std::string_view name);

/// A tooltip that shows a user's text as it is.
[[nodiscard]] QString plainTip(const QString& text);

} // namespace egoscope
