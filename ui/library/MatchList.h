#pragma once

#include "app/library/Find.h"

#include <QListView>

namespace egoscope {

class MatchModel;

/// The matches of a search, each with its thumbnail and main facts.
class MatchList : public QListView {
public:
    MatchList();

    /// With `keepsPlace` the list does not go back to its top, and the current scenario stays so if it is still there.
    void setResult(std::shared_ptr<const FindResult> result, bool keepsPlace);

    /// Empty when there is none.
    [[nodiscard]] std::filesystem::path currentFile() const;

private:
    MatchModel* m_model;
};

} // namespace egoscope
