#pragma once

#include <QWidget>

#include <memory>
#include <optional>

namespace egoscope {

struct BatchView;
struct Chart;

/// One chart of a batch. A click on a bar picks it, and so do the arrows and `Enter`.
class ChartView : public QWidget {
    Q_OBJECT

public:
    /// Of the chart in `BatchView::charts`.
    explicit ChartView(std::size_t index);

    void setView(std::shared_ptr<const BatchView> view);

    /// The label of the bar that filters the table; empty for none.
    void setPicked(const std::string& label);

    /// With its label and its figures.
    [[nodiscard]] QRectF barRect(std::size_t bar) const;

signals:
    void barPicked(const std::string& label);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    [[nodiscard]] const Chart& chart() const;
    [[nodiscard]] bool isUpright() const;
    [[nodiscard]] std::optional<std::size_t> barAt(QPointF position) const;
    [[nodiscard]] QString figuresOf(std::size_t bar) const;
    [[nodiscard]] QString describe(std::size_t bar) const;
    void paintLying(QPainter& painter, std::size_t bar) const;
    void paintUpright(QPainter& painter, std::size_t bar) const;

    std::size_t m_index;
    std::shared_ptr<const BatchView> m_view;
    std::string m_picked;
    std::optional<std::size_t> m_hovered;
    std::size_t m_cursor = 0;
    int m_labelWidth = 0; ///< Of the widest.
    int m_figuresWidth = 0;
};

} // namespace egoscope
