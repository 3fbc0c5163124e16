#pragma once

#include <QWidget>

#include <filesystem>

class QLineEdit;
class QMenu;
class QPushButton;

namespace egoscope {

class MatchList;
class TextLabel;
class WorkBar;
class Workbench;

/// Searches the user's folders of scenarios. With none, it offers to add or to download one.
class LibraryPanel : public QWidget {
public:
    explicit LibraryPanel(Workbench& bench);

    /// To the query, or else to the offer.
    void takeFocus();

protected:
    bool eventFilter(QObject* target, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] QWidget* makeOffer();
    [[nodiscard]] QWidget* makeSearch();
    [[nodiscard]] QLayout* makeQueryRow();
    [[nodiscard]] QLayout* makeFooter();
    void followWork();
    void fillFolderMenu(QMenu& menu);
    void findLike(const std::filesystem::path& scenario);
    void showFolders();
    void showSearch(bool isRefresh);
    void showAvailability();

    Workbench& m_bench;
    QLineEdit* m_query;
    TextLabel* m_reading;
    TextLabel* m_warning;
    WorkBar* m_example;
    MatchList* m_list;
    TextLabel* m_outcome;
    QPushButton* m_alike;
    QPushButton* m_runAll;
    WorkBar* m_indexing;
    WorkBar* m_faults;
    WorkBar* m_download;
    QWidget* m_offer = nullptr;
    QWidget* m_search = nullptr;
    QString m_shownFaults; ///< Once dismissed, they come back only if they change.
};

} // namespace egoscope
