#include "app/drawing/EditDrawing.h"
#include "app/sketch/SketchFile.h"
#include "app/sketch/SketchedRoad.h"
#include "ui/create/CreateBindings.h"
#include "ui/create/CreateDialog.h"
#include "ui/create/Preview.h"
#include "ui/edit/RoadForm.h"
#include "ui/panels/TextLabel.h"

#include <QButtonGroup>
#include <QFormLayout>
#include <QRadioButton>

namespace egoscope {
namespace {

class DrawDialog : public CreateDialog {
public:
    DrawDialog(QMainWindow& window, Workbench& bench) : CreateDialog(window, bench, "New scenario", "&Draw")
    {
        auto* shapes = new QHBoxLayout;
        for (const char* name : {"&Straight road", "&Bend", "C&rossing"}) {
            auto* button = new QRadioButton(name);
            button->setObjectName(button->text().remove('&').toLower());
            m_shapes.addButton(button, shapes->count());
            shapes->addWidget(button);
        }
        form().setVerticalSpacing(fontMetrics().height());
        form().addRow(shapes);
        form().addRow(m_road);
        form().addRow(
            new TextLabel("Then drag the road's points, the ego and the goal, and right-click the road to add "
                          "traffic. The lanes and the limit can be changed later, and Run works at once.",
                          QPalette::PlaceholderText));
        resize(width() * 7 / 8, height() * 2 / 3);
        connect(&m_shapes, &QButtonGroup::idToggled, this, &DrawDialog::showRoad);
        connect(m_road, &RoadForm::edited, this, &DrawDialog::showRoad);
        m_shapes.button(0)->setChecked(true);
        m_shapes.button(0)->setFocus();
    }

private:
    [[nodiscard]] Sketch sketch() const
    {
        Sketch sketch = m_road->sketch();
        sketch.roads = roadsOf(RoadShape(m_shapes.checkedId()), sketch.speedLimit);
        return sketch;
    }

    /// Enter must not be lost to a preview that is still being made.
    [[nodiscard]] bool isReady() const override { return true; }

    void showRoad()
    {
        start({}, [this, drawn = sketch()](const Progress&) {
            const Scenario scenario = SketchedRoad(drawn).scenario;
            return [this, scene = std::make_shared<const Drawing>(drawOverview(scenario)), bounds = scenario.bounds()] {
                preview().setScene(scene);
                preview().fit(bounds);
            };
        });
    }

    void create() override
    {
        m_road->finishTyping();
        start({}, [this, drawn = sketch()](const Progress&) {
            return [this, path = startDrawing(drawn)] { finish(path); };
        });
    }

    QButtonGroup m_shapes;
    RoadForm* m_road = new RoadForm(RoadForm::Points::Hidden);
};

} // namespace

void askToDraw(QMainWindow& window, Workbench& bench)
{
    (new DrawDialog(window, bench))->open();
}

} // namespace egoscope
