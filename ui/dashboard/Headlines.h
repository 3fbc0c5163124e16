#pragma once

#include <QWidget>

#include <memory>

namespace egoscope {

struct BatchView;

/// A card for each side with its pass rate, and one for the conclusion of a comparison.
class Headlines : public QWidget {
public:
    Headlines();

    void setView(std::shared_ptr<const BatchView> view);

protected:
    void changeEvent(QEvent* event) override;

private:
    void makeCards();

    std::shared_ptr<const BatchView> m_view;
};

} // namespace egoscope
