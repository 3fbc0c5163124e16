#include "app/QtPaths.h"
#include "app/drawing/EditDrawing.h"
#include "app/drawing/Look.h"
#include "app/import/Import.h"
#include "ui/Theme.h"
#include "ui/create/CreateBindings.h"
#include "ui/create/CreateDialog.h"
#include "ui/create/Preview.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QStandardItemModel>

namespace egoscope {
namespace {

/// Where an entity first is; empty for one that never appears.
Region bodyOf(const ImportedEntity& entity, const Scenario& scenario)
{
    if (const PlanningProblem* problem = scenario.findProblem(entity.id))
        return {startOf(*problem)};
    const auto obstacle = std::ranges::find(scenario.obstacles, entity.id, &Obstacle::id);
    return obstacle == scenario.obstacles.end() ? Region() : obstacle->regionAt(obstacle->lifetime().first);
}

Drawing drawImport(const ImportResult& result)
{
    Drawing drawing = drawOverview(result.scenario, result.egoPath);
    for (const ImportedEntity& entity : result.entities)
        if (const Region body = bodyOf(entity, result.scenario); !body.empty())
            drawing.labels.push_back({oneLine(entity.name), pointsOf(body),
                                      entity.name == result.ego ? look::egoLabel : look::plainLabel, true});
    return drawing;
}

/// A road may be kilometres longer than what happens on it.
Bounds actionOf(const ImportResult& result)
{
    if (result.egoPath.empty())
        return result.scenario.bounds();
    Bounds bounds = Bounds::of(result.egoPath);
    for (const ImportedEntity& entity : result.entities)
        bounds.add(boundsOf(bodyOf(entity, result.scenario)));
    return bounds.grown(15);
}

class ImportDialog : public CreateDialog {
public:
    ImportDialog(QMainWindow& window, Workbench& bench, const std::filesystem::path& file)
        : CreateDialog(window, bench, "Import " + toQString(file.filename()), "&Import"),
          m_request{.file = file, .skipsUnmodelled = true}
    {
        m_duration->setObjectName("duration");
        m_duration->setRange(1, int(longestImport));
        m_duration->setSuffix(" s at most");
        m_duration->setKeyboardTracking(false);
        form().addRow("&Ego", m_ego);
        form().addRow("&Goal", m_goal);
        form().addRow("&Duration", m_duration);
        addOutput();
        offerOutput(file);
        addFindings();

        connect(m_ego, &QComboBox::activated, this, [this](int row) { chooseEgo(m_result->entities[row]); });
        connect(m_goal, &QComboBox::activated, this, &ImportDialog::chooseGoal);
        connect(m_duration, &QSpinBox::valueChanged, this, [this](int seconds) {
            ImportRequest request = m_latest;
            request.longestDuration = seconds;
            tryOut(request);
        });
        connect(&preview(), &Preview::clicked, this, &ImportDialog::pick);
        connect(m_goesOn, &QCheckBox::toggled, this, &ImportDialog::showReadiness);
        connect(&errand(), &Errand::ended, this, [this](const QString& error) {
            if (!error.isEmpty()) { // What was refused is taken back, so that the form is what the preview shows.
                m_latest = m_request;
                showChoices();
            }
        });
        showChoices();
        m_ego->setFocus();
        tryOut(m_request);
    }

private:
    void addFindings()
    {
        m_leftOut->setObjectName("left_out");
        m_leftOut->setAccessibleName("Not modelled");
        m_notices->setObjectName("import_notices");
        m_notices->setAccessibleName("Notices");
        for (QPlainTextEdit* list : {m_leftOut, m_notices}) {
            list->setReadOnly(true);
            list->setTabChangesFocus(true);
            list->setFont(theme::font(0.9));
        }
        m_warning->setObjectName("unmodelled");
        m_warning->setColour(theme::findingColour());
        m_goesOn->setObjectName("go_on");
        for (QWidget* row : std::initializer_list<QWidget*>{m_warning, m_leftOut, m_goesOn, m_notices}) {
            form().addRow(row);
            row->hide();
        }
    }

    [[nodiscard]] bool isReady() const override
    {
        return CreateDialog::isReady() && m_result && (m_result->leftOut.empty() || m_goesOn->isChecked());
    }

    void chooseEgo(const ImportedEntity& entity)
    {
        tryOut({.file = m_request.file,
                .ego = entity.name,
                .skipsUnmodelled = true,
                .longestDuration = m_latest.longestDuration});
    }

    void chooseGoal(int row)
    {
        const QVariant goal = m_goal->itemData(row);
        if (goal.typeId() != QMetaType::QPointF)
            placeGoal({}, goal.isValid() ? std::optional<Id>(goal.toLongLong()) : std::nullopt);
    }

    void placeGoal(std::optional<Point> point, std::optional<Id> lanelet)
    {
        ImportRequest request = m_latest;
        request.goalPoint = point;
        request.goalLanelet = lanelet;
        tryOut(request);
    }

    /// A vehicle becomes the ego, and any other place its goal.
    void pick(Point point, double reach)
    {
        for (const ImportedEntity& entity : m_result->entities)
            if (const Region body = bodyOf(entity, m_result->scenario);
                !body.empty() && distance(nearestPoint(body, point), point) <= reach) {
                chooseEgo(entity);
                return;
            }
        placeGoal(point, {});
    }

    void tryOut(const ImportRequest& request)
    {
        m_latest = request;
        start("Playing " + toQString(request.file.filename()), [this, request](const Progress&) {
            const auto result = std::make_shared<const ImportResult>(importScenario(request));
            return [this, request, result, scene = std::make_shared<const Drawing>(drawImport(*result))] {
                if (!m_result || m_result->ego != result->ego)
                    preview().fit(actionOf(*result));
                m_request = request;
                m_result = result;
                preview().setScene(scene);
                preview().setCaption(result->entities.empty() ? "Click a lane for the goal"
                                                              : "Click a vehicle for the ego, or a lane for the goal");
                showChoices();
                showFindings();
                showReadiness();
            };
        });
    }

    void showChoices()
    {
        const QSignalBlocker quiet(m_duration);
        m_duration->setValue(int(m_request.longestDuration));
        m_ego->clear();
        m_goal->clear();
        m_ego->setEnabled(!m_result || !m_result->entities.empty());
        m_goal->setEnabled(bool(m_result));
        if (!m_result)
            return;
        for (const ImportedEntity& entity : m_result->entities) {
            m_ego->addItem(textOf(oneLine(entity.name)));
            static_cast<QStandardItemModel*>(m_ego->model())->item(m_ego->count() - 1)->setEnabled(entity.canBeEgo);
            if (entity.name == m_result->ego)
                m_ego->setCurrentIndex(m_ego->count() - 1);
        }
        m_goal->addItem(m_result->entities.empty() ? "Ahead of the ego" : "Where the file takes the ego");
        if (const std::optional<Point> point = m_request.goalPoint) {
            m_goal->addItem("Where you clicked", QPointF(point->x, point->y));
            m_goal->setCurrentIndex(1);
        }
        for (const Lanelet& lanelet : m_result->scenario.lanelets)
            if (lanelet.isForVehicles())
                m_goal->addItem(QString("Lanelet %1").arg(lanelet.id), qlonglong(lanelet.id));
        if (m_request.goalLanelet)
            m_goal->setCurrentIndex(m_goal->findData(qlonglong(*m_request.goalLanelet)));
    }

    /// Consent is for the things that were listed when it was given.
    void showFindings()
    {
        QStringList lines;
        for (Diagnostic thing : m_result->leftOut) {
            thing.file = std::filesystem::path(thing.file).filename();
            lines << textOf(thing.text());
        }
        if (m_leftOut->toPlainText() != lines.join('\n')) {
            m_leftOut->setPlainText(lines.join('\n'));
            m_goesOn->setChecked(false);
        }
        m_warning->setText("Not modelled, so the traffic may differ from the file's:");
        m_goesOn->setText(lines.size() == 1 ? "Go on &without it" : "Go on &without them");
        for (QWidget* row : std::initializer_list<QWidget*>{m_warning, m_leftOut, m_goesOn})
            row->setHidden(lines.isEmpty());
        m_notices->setPlainText(textsOf(m_result->notices).join('\n'));
        m_notices->setHidden(m_result->notices.empty());
    }

    void create() override
    {
        ImportRequest request = m_request;
        request.skipsUnmodelled = m_goesOn->isChecked();
        start("Importing", [this, request, path = output()](const Progress& progress) {
            importToFile(request, path, progress);
            return [this, path] { finish(path); };
        });
    }

    ImportRequest m_request; ///< Of `m_result`, once there is one.
    ImportRequest m_latest;  ///< It may still be playing.
    std::shared_ptr<const ImportResult> m_result;
    QComboBox* m_ego = makeChoice("Ego");
    QComboBox* m_goal = makeChoice("Goal");
    QSpinBox* m_duration = new QSpinBox;
    TextLabel* m_warning = new TextLabel;
    QPlainTextEdit* m_leftOut = new QPlainTextEdit;
    QCheckBox* m_goesOn = new QCheckBox;
    QPlainTextEdit* m_notices = new QPlainTextEdit;
};

} // namespace

void askToImport(QMainWindow& window, Workbench& bench, const std::filesystem::path& file)
{
    (new ImportDialog(window, bench, file))->open();
}

} // namespace egoscope
