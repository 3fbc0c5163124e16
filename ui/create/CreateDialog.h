#pragma once

#include "app/session/Errand.h"

#include <QDialog>

#include <filesystem>

class QFormLayout;
class QLineEdit;
class QMainWindow;

namespace egoscope {

class Preview;
class WorkBar;
class Workbench;

/// A form beside a preview, for one way of making a scenario. What takes time is done on another thread, with its
/// progress and its refusal below. It deletes itself once it is closed.
class CreateDialog : public QDialog {
public:
    void done(int result) override;

protected:
    /// `verb` is the text of the button that calls `create`.
    CreateDialog(QMainWindow& window, Workbench& bench, const QString& title, const QString& verb);

    /// Throws `InputError` to refuse.
    virtual void create() = 0;

    /// Whether that can be asked for now. By default it can whenever no work is running.
    [[nodiscard]] virtual bool isReady() const { return !m_errand.isRunning(); }
    void showReadiness();

    /// A row for the file to write. Its free name follows `offerOutput` until the user changes it.
    void addOutput();
    void offerOutput(const std::filesystem::path& source);

    /// Throws `InputError` when none is named.
    [[nodiscard]] std::filesystem::path output() const;

    /// A button that asks for a file.
    [[nodiscard]] QPushButton* makeBrowser(const QString& filter, bool isForSaving,
                                           const std::function<void(const QString&)>& take);

    /// Cancels what was running. With no `doing`, it is too quick for a bar.
    void start(const QString& doing, Errand::Work work);

    /// Shows the line of what it throws.
    void attempt(const std::function<void()>& action);

    /// Closes the dialog and opens what it has made.
    void finish(const std::filesystem::path& scenario);

    void setVerb(const QString& verb);

    [[nodiscard]] QMainWindow& mainWindow() const { return m_window; }
    [[nodiscard]] Workbench& workbench() const { return m_bench; }
    [[nodiscard]] QFormLayout& form() const { return *m_form; }
    [[nodiscard]] Preview& preview() const { return *m_preview; }
    [[nodiscard]] WorkBar& bar() const { return *m_bar; }
    [[nodiscard]] const Errand& errand() const { return m_errand; }

private:
    QMainWindow& m_window;
    Workbench& m_bench;
    QFormLayout* m_form;
    Preview* m_preview;
    WorkBar* m_bar;
    QPushButton* m_create = nullptr;
    Errand m_errand;
    QLineEdit* m_output = nullptr;
    QString m_offered;
    QString m_doing;
};

} // namespace egoscope
